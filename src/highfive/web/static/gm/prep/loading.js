// Loading an adventure: pasted, from a file or a ready one, with what is understood of it.

/** @import { Prep } from "./prep.js" */
/** @import { Source } from "../../ui/sheet-box.js" */
import { h } from "../../core/dom.js";
import { isText } from "../../core/storage.js";
import { sheetReader } from "../../table/sheets.js";
import { controlOf, field, form, input, submit } from "../../ui/forms.js";
import { saveFile } from "../../ui/saving.js";
import { SheetBox } from "../../ui/sheet-box.js";
import { withLine } from "../../ui/sheet-text.js";
import { button, buttonRow, folded, pinned } from "../../ui/widgets.js";
import { outline } from "./outline.js";
import { Update } from "./update.js";

/** A little over the server's limit, so that a larger file is refused and not cut short. */
const MOST_FILE_BYTES = 1_050_000;
const KEPT_AS = "draft:adventure";
const READY = /** @type {const} */ ([
  ["superhero", "The superheroes’ adventure"],
  ["fantasy", "The fantasy adventure"],
]);
const EXAMPLE = `# Title

## An encounter

Your own notes.

> A card to read aloud.

- Goon x3: Attack *, Health 3`;

/**
 * @param {Prep} prep
 * @param {(updated?: string) => void} onLoaded It is given the id of an adventure that was updated.
 */
export function openLoading(prep, onLoaded) {
  const { app } = prep;
  const box = new AdventureBox(prep);
  app.page.open("Load an adventure", (close) => {
    /** @param {string} [updated] */
    function done(updated) {
      close();
      onLoaded(updated);
    }
    const ready = READY.map(([genre, label]) =>
      button(label, () => app.act({ type: "load_adventure", ready: genre }, () => done())),
    );
    return form(
      () => box.load(done),
      box.draw(),
      box.isEmpty
        ? [h("h3", "Or take a ready one"), buttonRow(ready)]
        : pinned(box.summary(), submit("Load it", { class: "big" })),
    );
  });
}

class AdventureBox {
  #app;
  #box;
  #update;
  /** @type {Api.ShownAdventure | null} */
  #shown = null;
  /** @type {Source | null} What was last sent to be read. */
  #asked = null;

  /** @param {Prep} prep */
  constructor(prep) {
    const { app } = prep;
    const { table } = app;
    this.#app = app;
    this.#update = new Update(prep);
    this.#box = new SheetBox({
      ...sheetReader(app, () => true),
      read: (source) => this.#read(source),
      version: () =>
        JSON.stringify([table.view.rules_version, table.screen.prep_revision, this.#update.target]),
      text: app.memory.recall(KEPT_AS, isText),
      onType: (text) => app.memory.remember(KEPT_AS, text),
    });
  }

  get isEmpty() {
    return "text" in this.#box.source && !this.#text.trim();
  }

  draw() {
    const box = this.#box;
    const onchange = (/** @type {Event} */ event) => {
      this.#update.forget();
      return box.takeFile(controlOf(event), MOST_FILE_BYTES);
    };
    const understood = this.#understood;
    return [
      box.textField("Paste its Markdown", { rows: 9, placeholder: EXAMPLE }),
      field("Or choose its file", input("file", { type: "file", onchange })),
      this.#allAsFoes(),
      box.preview(),
      understood && this.#update.draw(understood),
      understood && this.#outline(understood),
      this.#isRewritten &&
        button("Save the text, with your choices", () => this.#save(understood?.title)),
    ];
  }

  /** An adventure for another game may have dozens of stat blocks. */
  #allAsFoes() {
    const { reading } = this.#box;
    /** @type {Map<number, string>} */
    const fixes = new Map();
    for (const { line, choices } of reading?.notices ?? []) {
      const choice = choices?.find(({ label }) => label === "Ordinary foe");
      if (line && choice) fixes.set(line, choice.fix);
    }
    if (!reading || fixes.size < 2) return null;
    return button(`Take all ${fixes.size} stat blocks below as ordinary foes`, () => {
      let { text } = reading;
      // A fix adds lines, so the last goes first.
      for (const [line, fix] of [...fixes].reverse()) text = withLine(text, line, fix);
      this.#box.choose(reading.text, text);
    });
  }

  /** @param {Api.ShownAdventure} understood */
  #outline(understood) {
    const box = this.#box;
    const text = box.reading?.text ?? "";
    const drawn = outline(understood, text, (fixed) => box.choose(text, fixed));
    return understood.updates ? folded("All that the file holds", drawn) : drawn;
  }

  get #text() {
    const { source } = this.#box;
    return "text" in source ? source.text : "";
  }

  /** Whether the text holds a choice, which the GM's own file may lack. */
  get #isRewritten() {
    return this.#text.includes("<!-- as ");
  }

  /** @param {string} [title] */
  #save(title) {
    saveFile(new Blob([this.#text], { type: "text/markdown" }), `${title || "Adventure"}.md`);
  }

  summary() {
    return this.#understood && this.#update.summary(this.#understood);
  }

  get #understood() {
    const { reading } = this.#box;
    return reading && !reading.refusal ? this.#shown : null;
  }

  /** @param {(updated?: string) => void} onDone */
  async load(onDone) {
    const box = this.#box;
    const seen = this.#understood;
    if (!(await box.confirm())) {
      this.#app.page.tell("Read the notes under the box first.");
      return;
    }
    const shown = this.#understood;
    if (!shown) {
      this.#app.page.tell("The table has not answered, so nothing was loaded. Try again.");
      return;
    }
    if (shown !== seen && (shown.unclear || shown.changes.length || shown.questions.length)) {
      this.#app.page.tell("Look at what will change first.");
      return;
    }
    const fields = { ...box.source, ...this.#update.fields(shown) };
    const outcome = await this.#app.act({ type: "load_adventure", ...fields }, () => {
      onDone(shown.updates ?? undefined);
      box.setText("");
    });
    if (outcome === "stale") box.readAgain();
  }

  /** @param {Source} source */
  async #read(source) {
    this.#asked = source;
    const answer = await this.#app.client.post("prep/preview", {
      ...source,
      ...this.#update.target,
    });
    const shown = /** @type {Api.ShownAdventure} */ (answer);
    if (this.#asked === source) {
      if (this.#shown && this.#shown.title !== shown.title) this.#update.forget();
      this.#shown = shown;
    }
    return { characters: [], notice_records: shown.notice_records };
  }
}
