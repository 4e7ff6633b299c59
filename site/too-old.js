// Tells a browser that cannot run Pyodide so, and any browser that a script did not arrive. It must
// parse in any browser, so it is ES5.
(function () {
  var recent = window.WebAssembly && WebAssembly.Tag && window.DecompressionStream &&
    window.OffscreenCanvas && window.BroadcastChannel && window.HTMLDialogElement;
  if (!recent) document.documentElement.className = "too-old";
  addEventListener("error", function (event) {
    if (recent && event.target.type === "module") document.documentElement.className = "not-arrived";
  }, true);
})();
