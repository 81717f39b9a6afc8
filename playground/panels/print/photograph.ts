import { type ImagePage, withPictures } from "../../../workshop/print-files.ts";

/** A page as a PNG. The browser draws it inside an SVG, where it can run and fetch nothing, so `addresses` must be `data:`. */
export async function photograph(
  page: ImagePage,
  addresses: ReadonlyMap<string, string>,
): Promise<Uint8Array<ArrayBuffer>> {
  const { width, height } = page;
  const parsed = new DOMParser().parseFromString(withPictures(page, addresses), "text/html");
  // XML cannot hold most control characters, which a spreadsheet's cell can.
  const content = new XMLSerializer()
    .serializeToString(parsed.documentElement)
    .replace(/(?![\t\n\r])[\p{Cc}\uFFFE\uFFFF]/gu, "");
  const size = `width="${width}" height="${height}"`;
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(`<svg xmlns="http://www.w3.org/2000/svg" ${size}><foreignObject ${size}>${content}</foreignObject></svg>`)}`;
  await image.decode();
  const canvas = new OffscreenCanvas(width, height);
  const context = canvas.getContext("2d", { alpha: false });
  if (!context) throw new Error("the browser has no room for an image of that size");
  context.fillStyle = "white";
  context.fillRect(0, 0, width, height);
  context.drawImage(image, 0, 0);
  return new Uint8Array(await (await canvas.convertToBlob()).arrayBuffer());
}
