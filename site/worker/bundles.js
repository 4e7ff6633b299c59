// Downloading the bundles that scripts/site/bundles.py writes. They are compressed there, since a
// plain file server compresses nothing.

/**
 * @typedef {{file: string, bytes: number}} Bundle
 * @typedef {Map<string, Uint8Array<ArrayBuffer>>} Files By their paths.
 */

const NEWLINE = 10;

export class DownloadError extends Error {}

/**
 * @param {Bundle} bundle
 * @param {(bytes: number) => void} [onArrived]
 * @returns {Promise<Files>}
 */
export async function download({ file }, onArrived) {
  const counter = new TransformStream({
    transform(piece, onward) {
      onArrived?.(piece.length);
      onward.enqueue(piece);
    },
  });
  try {
    const response = await fetch(new URL(`../../${file}`, import.meta.url));
    if (!response.ok || !response.body) throw new Error(`Status ${response.status}`);
    // Gzip's own checksum catches a file that is cut short or damaged.
    const unzipped = response.body
      .pipeThrough(counter)
      .pipeThrough(new DecompressionStream("gzip"));
    return filesIn(new Uint8Array(await new Response(unzipped).arrayBuffer()));
  } catch (cause) {
    throw new DownloadError(file, { cause });
  }
}

/** @param {Uint8Array<ArrayBuffer>} data A line of JSON with each file's size, then the files. */
function filesIn(data) {
  let at = data.indexOf(NEWLINE) + 1;
  /** @type {Record<string, number>} */
  const sizes = JSON.parse(new TextDecoder().decode(data.subarray(0, at)));
  /** @type {Files} */
  const files = new Map();
  for (const [path, size] of Object.entries(sizes)) {
    files.set(path, data.subarray(at, at + size));
    at += size;
  }
  return files;
}
