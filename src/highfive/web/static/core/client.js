// Requests to the API. Each gives a result, or throws a Refusal or NoAnswer. Any other error is a
// fault of the page's own.

import { patience, send } from "./transport.js";

const TIMEOUT = 5000;
/** Long enough for a phone's photo on poor Wi-Fi. */
const FILE_TIMEOUT = 120_000;
/** The server's `Date` header, from which we learn its clock, is in whole seconds. */
const CLOCK_ERROR = 1000;
const SOLVER_TIMEOUT = 60_000;

/** The server said no, and changed nothing. */
export class Refusal extends Error {
  /**
   * @param {{error: string, code: string, line?: number | null, fix?: string | null}} failure
   * @param {string | null} [campaign] The id of the campaign that refused a token.
   */
  constructor(failure, campaign = null) {
    super(failure.error);
    this.code = failure.code;
    this.line = failure.line ?? null;
    this.fix = failure.fix ?? null;
    this.campaign = campaign;
  }
}

/** The network or a proxy gave no answer, so what was sent may or may not have been done. */
export class NoAnswer extends Error {
  constructor() {
    super("No answer from the table.");
  }
}

/**
 * Wait for the network, and call its failure NoAnswer.
 * @template T
 * @param {Promise<T>} transfer
 */
export async function overNetwork(transfer) {
  try {
    return await transfer;
  } catch {
    throw new NoAnswer();
  }
}

export class Client {
  #clockOffset = 0;
  #base;

  /**
   * @param {string | null} [token]
   * @param {string} [base] Where `api/` is, if it is not beside this page.
   */
  constructor(token = null, base = "") {
    this.token = token;
    this.#base = base;
  }

  /**
   * @param {string} path After `api/`, which is relative so that a proxy may add a sub-path.
   * @returns {Promise<unknown>}
   */
  get(path) {
    return this.#request(path, {}, (response) => response.json());
  }

  /**
   * The same, for an answer that takes time to work out.
   * @param {string} path
   * @returns {Promise<unknown>}
   */
  getSlowly(path) {
    return this.#request(path, {}, (response) => response.json(), SOLVER_TIMEOUT);
  }

  /**
   * @param {string} path
   * @param {object} body
   * @param {number} [deadline] When it is too late to do, by this browser's clock.
   * @returns {Promise<unknown>}
   */
  post(path, body, deadline = Date.now() + patience(TIMEOUT)) {
    const headers = {
      "Content-Type": "application/json",
      // A tap that is stuck in the network must not land long after we have given up on it.
      "Not-After": String((deadline + this.#clockOffset + CLOCK_ERROR) / 1000),
    };
    const options = { method: "POST", headers, body: JSON.stringify(body) };
    return this.#request(path, options, (response) => response.json());
  }

  /**
   * The same, for work on a whole campaign's file.
   * @param {string} path
   * @param {object} [body]
   */
  postSlowly(path, body = {}) {
    return this.upload(path, new Blob([JSON.stringify(body)]));
  }

  /** @param {string} path */
  download(path) {
    return this.#request(path, {}, (response) => response.blob(), FILE_TIMEOUT);
  }

  /**
   * @param {string} path
   * @param {Blob} file
   * @returns {Promise<unknown>}
   */
  upload(path, file) {
    const options = { method: "POST", body: file };
    return this.#request(path, options, (response) => response.json(), FILE_TIMEOUT);
  }

  /**
   * A response that is OK, whose body is yet to be read.
   * @param {string} path
   * @param {RequestInit} options
   */
  async open(path, options) {
    const headers = new Headers(options.headers);
    if (this.token) headers.set("Authorization", `Bearer ${this.token}`);
    const response = await overNetwork(send(`${this.#base}api/${path}`, { ...options, headers }));
    this.#clockOffset = Date.parse(response.headers.get("Date") ?? "") - Date.now() || 0;
    if (response.ok) return response;
    const failure = await overNetwork(response.json());
    if (!failure?.code || typeof failure.error !== "string") throw new NoAnswer(); // a proxy's page
    throw new Refusal(failure, response.headers.get("Campaign"));
  }

  /**
   * @template T
   * @param {string} path
   * @param {RequestInit} options
   * @param {(response: Response) => Promise<T>} read
   */
  async #request(path, options, read, timeout = TIMEOUT) {
    const control = new AbortController();
    const timer = setTimeout(() => control.abort(), patience(timeout));
    try {
      const response = await this.open(path, { ...options, signal: control.signal });
      return await overNetwork(read(response));
    } finally {
      clearTimeout(timer);
    }
  }
}
