// The front page's dice. Every verdict is looked up in a table that Python wrote into the page.
// This is no module and uses nothing recent, so that it works in a browser too old for the rest.

(() => {
  /**
   * @typedef {object} Rating
   * @property {string} aim What it needs, and how likely that is.
   * @property {[boolean, string, string][][]} throws By each die's face: success, verdict and why.
   */

  /** @param {string} id */
  const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
  const form = /** @type {HTMLFormElement} */ (byId("roller"));
  /** @type {Rating[]} */
  const ratings = JSON.parse(form.dataset.ratings || "");
  const faces = byId("faces").children;

  function chosen() {
    return ratings[Number(/** @type {RadioNodeList} */ (form.elements.namedItem("rating")).value)];
  }

  /** A face, counted from 0. The remainder favours none by more than one part in a billion. */
  function throwDie() {
    return crypto.getRandomValues(new Uint32Array(1))[0] % faces.length;
  }

  /** @param {Event} event */
  function roll(event) {
    event.preventDefault();
    const thrown = [throwDie(), throwDie()];
    const [success, verdict, why] = chosen().throws[thrown[0]][thrown[1]];
    byId("dice").textContent = "";
    for (const face of thrown) byId("dice").appendChild(faces[face].cloneNode(true));
    byId("verdict").textContent = verdict;
    byId("verdict").className = success ? "verdict good" : "verdict bad";
    byId("why").textContent = why;
    byId("result").className = success ? "result fresh good" : "result fresh bad";
  }

  function showAim() {
    byId("aim").textContent = chosen().aim;
  }

  form.addEventListener("submit", roll);
  form.addEventListener("change", showAim);
  showAim();
})();
