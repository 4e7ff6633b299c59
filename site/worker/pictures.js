// Shrinking a picture on a canvas, as Pillow does on a server. Only its pixels are kept.

const OPAQUE = 255;

/**
 * @param {Uint8Array<ArrayBuffer>} data
 * @param {number} side The longest that a side may be.
 * @param {number} mostPixels
 * @param {number} quality Of a JPEG, out of 100.
 */
export async function shrink(data, side, mostPixels, quality) {
  const image = await createImageBitmap(new Blob([data])).catch(() => null);
  if (!image) return { outcome: "unreadable" };
  try {
    if (image.width * image.height > mostPixels) return { outcome: "too large" };
    const scale = Math.min(side / Math.max(image.width, image.height), 1);
    const width = Math.max(Math.round(image.width * scale), 1);
    const height = Math.max(Math.round(image.height * scale), 1);
    const canvas = new OffscreenCanvas(width, height);
    const context = /** @type {OffscreenCanvasRenderingContext2D} */ (canvas.getContext("2d"));
    context.imageSmoothingQuality = "high";
    context.drawImage(image, 0, 0, width, height);
    const { data: levels } = context.getImageData(0, 0, width, height);
    const isClear = levels.some((level, at) => at % 4 === 3 && level < OPAQUE);
    const type = isClear ? "image/png" : "image/jpeg";
    const file = await canvas.convertToBlob({ type, quality: quality / 100 });
    return { outcome: "shrunk", type, data: new Uint8Array(await file.arrayBuffer()) };
  } finally {
    image.close();
  }
}
