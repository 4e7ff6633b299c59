// `fetch`, over messages. As there, a request that gets no answer is rejected.

/** @import { Asking, Reply } from "./messages.js" */

/**
 * @typedef {object} Open
 * @property {(response: Response) => void} resolve
 * @property {(error: Error) => void} reject
 * @property {ReadableStreamDefaultController<Uint8Array>} [body] From when the head has come.
 */

export function randomId() {
  return crypto.getRandomValues(new Uint32Array(2)).join("");
}

export class Requests {
  #post;
  /** @type {Map<string, Open>} */
  #open = new Map();

  /** @param {(asking: Asking) => void} post */
  constructor(post) {
    this.#post = post;
  }

  /**
   * @param {string} address
   * @param {RequestInit} options
   * @returns {Promise<Response>}
   */
  async send(address, { method = "GET", headers, body, signal }) {
    const id = randomId();
    const bytes = await new Response(body).arrayBuffer();
    signal?.throwIfAborted();
    signal?.addEventListener("abort", () => this.#cancel(id));
    return new Promise((resolve, reject) => {
      this.#open.set(id, { resolve, reject });
      const listed = [...new Headers(headers)];
      this.#post({ type: "request", id, method, address, headers: listed, body: bytes });
    });
  }

  /**
   * Take a reply, and say whether it was to one of these requests.
   * @param {Reply} reply
   */
  receive(reply) {
    const open = this.#open.get(reply.id);
    if (!open) return false;
    if (reply.type === "head") {
      const body = new ReadableStream({
        start(controller) {
          open.body = controller;
        },
        cancel: () => this.#cancel(reply.id),
      });
      open.resolve(new Response(body, { status: reply.status, headers: reply.headers }));
    } else if (reply.type === "body") {
      if (reply.bytes.length) open.body?.enqueue(reply.bytes);
      if (!reply.more) {
        open.body?.close();
        this.#open.delete(reply.id);
      }
    } else {
      this.#fail(reply.id);
    }
    return true;
  }

  /** @param {string} [refusal] Why nothing was done, if that is known. */
  failAll(refusal) {
    for (const [id, open] of this.#open) {
      if (refusal) {
        open.resolve(
          new Response(JSON.stringify({ error: refusal, code: "store" }), { status: 503 }),
        );
      }
      this.#cancel(id);
    }
  }

  /** @param {string} id */
  #cancel(id) {
    if (this.#open.has(id)) this.#post({ type: "cancel", id });
    this.#fail(id);
  }

  /** @param {string} id */
  #fail(id) {
    const error = new Error("Python did not answer.");
    this.#open.get(id)?.reject(error);
    this.#open.get(id)?.body?.error(error);
    this.#open.delete(id);
  }
}
