// A chart as a PNG, for the places that take no SVG.

/** Pixels for each of the chart's own, so that it stays sharp on a phone. */
const SCALE = 2;

/**
 * @param {string} svg The text of a chart that states its width and height.
 * @returns {Promise<Blob>}
 */
export async function pngOf(svg) {
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(svg)}`;
  await image.decode();
  const canvas = document.createElement("canvas");
  canvas.width = image.width * SCALE;
  canvas.height = image.height * SCALE;
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return new Promise((resolve, reject) => {
    canvas.toBlob((png) => (png ? resolve(png) : reject(new Error("The chart was not drawn."))));
  });
}
