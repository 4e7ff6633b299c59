// Starting Pyodide from our own copies of its files, and giving it our packages.

/** @import { PyodideAPI } from "pyodide" */
/** @import { Bundle, Files } from "./bundles.js" */
import { DownloadError, download } from "./bundles.js";

/**
 * As the build writes it in python.json.
 * @typedef {object} Contents
 * @property {string} scripts The folder of Pyodide's own scripts.
 * @property {string} lock What Pyodide takes as its list of packages, with none in it.
 * @property {Bundle} runtime
 * @property {Bundle[]} packages
 * @property {Record<string, Bundle>} later By the name that is imported.
 */

const PACKAGES = "/packages";
/** Pyodide fetches its files from here. No such address is ever asked for. */
const IN_MEMORY = new URL("in-memory/", import.meta.url).href;

export class Runtime {
  #contents;

  /**
   * @param {PyodideAPI} pyodide
   * @param {Contents} contents
   */
  constructor(pyodide, contents) {
    this.pyodide = pyodide;
    this.#contents = contents;
  }

  /**
   * @param {string[]} wanted Packages that would otherwise be left for later.
   * @param {(share: number) => void} onProgress
   */
  static async start(wanted, onProgress) {
    const contents = await readContents();
    const bundles = [contents.runtime, ...contents.packages];
    for (const name of wanted) {
      bundles.push(contents.later[name]);
      delete contents.later[name];
    }
    const total = bundles.reduce((sum, { bytes }) => sum + bytes, 0);
    let arrived = 0;
    const [ownFiles, ...packages] = bundles.map((bundle) =>
      download(bundle, (bytes) => {
        arrived += bytes;
        onProgress(arrived / total);
      }),
    );
    // Pyodide starts while our packages are still on their way.
    const [pyodide, ...files] = await Promise.all([startPyodide(contents, ownFiles), ...packages]);
    const runtime = new Runtime(pyodide, contents);
    for (const each of files) runtime.#install(each);
    return runtime;
  }

  get leftForLater() {
    return Object.keys(this.#contents.later);
  }

  /** @param {string} name */
  async load(name) {
    try {
      this.#install(await download(this.#contents.later[name]));
      return true;
    } catch (error) {
      if (error instanceof DownloadError) return false;
      throw error;
    }
  }

  /** @param {Files} files */
  #install(files) {
    const { FS } = this.pyodide;
    const folders = new Set([...files.keys()].map((path) => path.replace(/[^/]*$/, "")));
    for (const folder of folders) FS.mkdirTree(`${PACKAGES}/${folder}`);
    for (const [path, data] of files) FS.writeFile(`${PACKAGES}/${path}`, data, { canOwn: true });
  }
}

/** @returns {Promise<Contents>} */
async function readContents() {
  try {
    return await (await fetch(new URL("../python.json", import.meta.url))).json();
  } catch (cause) {
    throw new DownloadError("python.json", { cause });
  }
}

/**
 * @param {Contents} contents
 * @param {Promise<Files>} ownFiles
 * @returns {Promise<PyodideAPI>}
 */
async function startPyodide({ scripts, lock }, ownFiles) {
  /** @param {string} name */
  const script = (name) =>
    import(new URL(`../../${scripts}/${name}`, import.meta.url).href).catch((cause) => {
      throw new DownloadError(name, { cause });
    });
  const [loader, core, files] = await Promise.all([
    script("pyodide.js"),
    script("pyodide.asm.js"),
    ownFiles,
  ]);
  // Pyodide has no option to be handed its WebAssembly, so we answer its request for it.
  const { fetch: fromNetwork } = self;
  self.fetch = async (address, options) => {
    const file = files.get(String(address).replace(IN_MEMORY, ""));
    if (!file) return fromNetwork(address, options);
    return new Response(file, { headers: { "Content-Type": "application/wasm" } });
  };
  try {
    return await loader.loadPyodide({
      indexURL: IN_MEMORY,
      lockFileContents: lock,
      createPyodideModule: core.default,
      env: { PYTHONPATH: PACKAGES },
      fsInit: (/** @type {PyodideAPI["FS"]} */ FS) => FS.mkdirTree(PACKAGES),
    });
  } finally {
    self.fetch = fromNetwork;
  }
}
