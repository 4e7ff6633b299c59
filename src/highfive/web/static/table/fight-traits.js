// The traits that a sheet in the editor fights with, as the server last told them.

/** @import { Draft } from "../core/draft.js" */
/** @import { App } from "./app.js" */
import { NoAnswer, Refusal } from "../core/client.js";
import { fightTraitsRequest } from "../core/draft.js";

export class FightTraits {
  #app;
  /** @type {{question: string, answer: Promise<Api.FightTraits | null>} | null} */
  #latest = null;
  /** @type {Api.FightTraits["fights_with"] | null} */
  #names = null;

  /** @param {App} app */
  constructor(app) {
    this.#app = app;
  }

  /**
   * The trait's name for each part of a fight, or null until the first answer. If the draft has
   * changed, the server is asked again and the page is redrawn.
   * @param {Draft} draft
   */
  names(draft) {
    this.#answerFor(draft);
    return this.#names;
  }

  /**
   * The answer to save the draft with. If there is none, the page says why and this gives null.
   * @param {Draft} draft
   */
  async toSave(draft) {
    const answer = await this.#answerFor(draft);
    return answer ?? this.#app.attempt(() => this.#ask(draft));
  }

  /** @param {Draft} draft */
  #answerFor(draft) {
    const question = JSON.stringify(fightTraitsRequest(draft));
    if (this.#latest?.question !== question) {
      this.#latest = { question, answer: this.#askQuietly(draft, question) };
    }
    return this.#latest.answer;
  }

  /**
   * @param {Draft} draft
   * @param {string} question
   */
  async #askQuietly(draft, question) {
    try {
      const answer = await this.#ask(draft);
      if (this.#latest?.question === question) {
        this.#names = answer.fights_with;
        this.#app.page.redraw();
      }
      return answer;
    } catch (error) {
      if (error instanceof NoAnswer || error instanceof Refusal) return null;
      throw error;
    }
  }

  /** @param {Draft} draft */
  async #ask(draft) {
    const answer = await this.#app.client.post("fight-traits", fightTraitsRequest(draft));
    return /** @type {Api.FightTraits} */ (answer);
  }
}
