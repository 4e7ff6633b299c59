// Fetches a page to print. It takes a script because a plain link cannot carry the token.

import { request, useSeat } from "./connection.js";
import { h } from "./dom.js";

const query = new URLSearchParams(location.hash.slice(1));
useSeat(query.get("as") === "gm" ? "gm" : "player");
query.delete("as");
try {
  const page = new DOMParser().parseFromString(await (await request(`print?${query}`)).text(), "text/html");
  document.documentElement.replaceWith(page.documentElement);
  print();
} catch (error) {
  document.getElementById("app").append(h("main.narrow", h("p.alert", { role: "alert" }, error.message)));
}
