// The browser's Back closes the dialog in front, and leaves the page only when none is open.
//
// The history has an entry for each dialog that has been open at once. Those of dialogs that were
// closed in another way are stepped over by the next Back. To remove them at once would cancel any
// link that the closing tap follows.

/** @type {(() => void)[]} What closes each open dialog, with the one in front last. */
let closers = [];
let last = here();

/**
 * @param {() => void} close
 * @returns {() => void} Call it once the dialog has closed.
 */
export function closeOnBack(close) {
  closers.push(close);
  const { depth } = here();
  if (depth < closers.length) history.pushState({ dialogs: depth + 1 }, "");
  last = here();
  return () => {
    closers = closers.filter((each) => each !== close);
  };
}

function here() {
  return { address: location.href, depth: Number(history.state?.dialogs) || 0 };
}

addEventListener("popstate", () => {
  const before = last;
  last = here();
  if (last.address !== before.address || last.depth >= before.depth) return;
  if (closers.length) closers.at(-1)?.();
  else history.go(-1 - last.depth);
});
