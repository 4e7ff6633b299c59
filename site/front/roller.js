// The front page's dice, which work before Python has loaded, and in a browser too old for it.

import { byId } from "../core/dom.js";
import { startRoller } from "../dice/roller.js";

startRoller(byId("roller"));
