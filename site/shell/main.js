// Every page but the front one starts here.

import { isTooOld, showFailure, showProgress } from "./loading.js";
import { keepOffline } from "./offline.js";
import { TablePages } from "./table.js";
import { Tabs } from "./tabs.js";

async function start() {
  try {
    if (document.body.dataset.page === "lab") await (await import("./lab.js")).startLab();
    else await new TablePages(new Tabs(showProgress)).start();
    keepOffline();
  } catch (error) {
    // A browser remembers a script that did not arrive, until the page is loaded again.
    showFailure(error, () => location.reload());
  }
}

if (!isTooOld()) start();
