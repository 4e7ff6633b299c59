// A published page. publishing/inlining.py writes this into it, with all that it imports.

import { byId } from "../core/dom.js";
import { startRoller } from "../dice/roller.js";
import { pngOf } from "../ui/png.js";
import { saveFile } from "../ui/saving.js";

/** @param {Element} figure */
function startChart(figure) {
  const [save, enlarge] = figure.querySelectorAll("button");
  save.onclick = async () => {
    const [chart] = figure.querySelectorAll("svg");
    const png = await pngOf(new XMLSerializer().serializeToString(chart));
    saveFile(png, `${document.body.dataset.name}-${save.dataset.png}.png`);
  };
  enlarge.onclick = () => {
    enlarge.setAttribute("aria-pressed", `${figure.classList.toggle("enlarged")}`);
  };
}

startRoller(byId("roller"));
document.querySelectorAll("main > section > figure").forEach(startChart);
const file = encodeURIComponent(byId("file").textContent ?? "");
byId("download").setAttribute("href", `data:application/toml;charset=utf-8,${file}`);
byId("print").onclick = () => print();
byId("framed").hidden = window === top;
