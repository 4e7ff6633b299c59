// The front page's ways in. Python starts behind the page, and is handed to whichever is taken.

import { byId, h } from "../core/dom.js";
import { clearFragment } from "../core/pages.js";
import { isTooOld, showFailure, showProgress } from "../shell/loading.js";
import { keepOffline } from "../shell/offline.js";
import { Stopped } from "../shell/python.js";
import { TablePages } from "../shell/table.js";
import { Tabs } from "../shell/tabs.js";
import { TapGuard } from "../ui/taps.js";
import { chooseSolo, chooseTable } from "./choices.js";

const OFFLINE_STATES = {
  ready: "All of this now works with no network. You can add it to your home screen.",
  updated: "An update is ready. It starts once you have closed all of High Five’s tabs.",
};

class FrontPage {
  #tabs = new Tabs(showProgress);
  #pages = new TablePages(this.#tabs);
  /** @type {(() => Promise<string | null>) | null} The way that was last tapped, and not yet taken. */
  #wanted = null;
  #isReady = false;
  #isGoing = false;

  start() {
    new TapGuard();
    this.#offer("hero", async () => "hero.html");
    this.#offer("solo", chooseSolo);
    this.#offer("table", chooseTable);
    this.#offer("campaigns", async () => "home.html");
    // A way that was tapped before this script arrived has left its name in the address.
    const tapped = document.querySelector("#ways :target");
    clearFragment();
    if (tapped instanceof HTMLElement) tapped.click();
    this.#load();
  }

  /**
   * @param {string} id
   * @param {() => Promise<string | null>} choose Gives the page's address, or null to stay here.
   */
  #offer(id, choose) {
    byId(id).addEventListener("click", (event) => {
      event.preventDefault();
      if (this.#isGoing) return;
      this.#wanted = choose;
      for (const way of byId("ways").querySelectorAll("a"))
        way.classList.toggle("awaited", way.id === id);
      if (this.#isReady) this.#go();
      else byId("loading").scrollIntoView({ block: "nearest" });
    });
  }

  async #load() {
    try {
      await this.#tabs.connect();
    } catch (error) {
      showFailure(error, () => this.#load());
      if (this.#wanted) byId("loading").scrollIntoView({ block: "nearest" });
      return;
    }
    this.#isReady = true;
    byId("loading").hidden = true;
    const note = byId("offline");
    keepOffline((state) => note.replaceChildren(h("span", OFFLINE_STATES[state])));
    await this.#go();
  }

  async #go() {
    const choose = this.#wanted;
    if (!choose) return;
    this.#wanted = null;
    this.#isGoing = true;
    try {
      const address = await choose();
      if (address) {
        await turnInto(address);
        await this.#pages.start();
      }
    } catch (error) {
      showFailure(error, () => location.reload());
    }
    this.#isGoing = false;
    document.querySelector(".awaited")?.classList.remove("awaited");
  }
}

/**
 * Show another page without leaving this one, which would end its Python.
 * @param {string} address
 */
async function turnInto(address) {
  const [file] = address.split("?");
  const blank = /** @type {HTMLTemplateElement} */ (byId(file));
  const parts = document.importNode(blank.content, true);
  const styles = [...parts.querySelectorAll("link")];
  const arrived = styles.map(
    (style) =>
      new Promise((resolve, reject) => {
        style.onload = resolve;
        style.onerror = () => reject(new Stopped("download"));
      }),
  );
  document.head.append(...styles);
  await Promise.all(arrived);
  byId("front-style").remove();
  history.pushState(null, "", address);
  document.body.className = blank.dataset.class ?? "";
  document.body.dataset.page = file.replace(".html", "");
  document.body.replaceChildren(parts);
  scrollTo(0, 0);
}

if (!isTooOld()) new FrontPage().start();
