// The lab works as a plain form. The script makes it answer as people type.

import { byId } from "../core/dom.js";
import { Lab } from "./lab.js";
import { rememberAuthorsWords } from "./publish.js";

const form = /** @type {HTMLFormElement} */ (byId("lab"));
rememberAuthorsWords(form);
new Lab(form).start();
