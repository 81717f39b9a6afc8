import { LIMITS, type PictureFacts, type PictureFormat, pictureFacts, rootTagOf } from "../../dsl/source.ts";

export const MEDIA_TYPES: Readonly<Record<PictureFormat, string>> = {
  png: "image/png",
  jpeg: "image/jpeg",
  webp: "image/webp",
  svg: "image/svg+xml",
};

/** Bytes that may be handed to a browser, under this media type. */
export interface SafePicture {
  type: string;
  bytes: Uint8Array;
}

export function isPictureFormat(format: string): format is PictureFormat {
  return Object.hasOwn(MEDIA_TYPES, format);
}

export function hasTooManyPixels({ width = 0, height = 0 }: PictureFacts): boolean {
  return width * height > LIMITS.picturePixels;
}

/** `String.fromCharCode` takes its bytes as arguments, of which there cannot be many more than this. */
const CHUNK = 8192;

export function dataAddress({ type, bytes }: SafePicture): string {
  let binary = "";
  for (let at = 0; at < bytes.length; at += CHUNK)
    binary += String.fromCharCode.apply(null, bytes.subarray(at, at + CHUNK) as unknown as number[]);
  return `data:${type};base64,${btoa(binary)}`;
}

/** An SVG's shape: that of its own size, or else of its `viewBox`, or else a square. */
function shapeOf(tag: string): [width: number, height: number] {
  const value = (name: string): string => new RegExp(`\\s${name}\\s*=\\s*["']([^"']*)`).exec(tag)?.[1]?.trim() ?? "";
  const size = ["width", "height"].map(value).map((text) => (text.endsWith("%") ? 0 : Number.parseFloat(text)));
  const box = value("viewBox")
    .split(/[\s,]+/)
    .slice(2)
    .map(Number);
  const isShape = (pair: number[]): boolean => pair.length === 2 && pair.every((side) => side > 0 && side < Infinity);
  const [width = 512, height = 512] = [size, box].find(isShape) ?? [];
  return [width, height];
}

/**
 * An SVG of ours that holds the designer's as an image. A browser runs no script in an image and loads nothing for it,
 * and that then holds even if the picture is opened as a page, saved, or put in another document.
 */
function framed(bytes: Uint8Array): Uint8Array {
  const [width, height] = shapeOf(rootTagOf(bytes));
  const size = `width="${width}" height="${height}"`;
  const image = `<image ${size} href="${dataAddress({ type: MEDIA_TYPES.svg, bytes })}"/>`;
  return new TextEncoder().encode(
    `<svg xmlns="http://www.w3.org/2000/svg" ${size} viewBox="0 0 ${width} ${height}">${image}</svg>`,
  );
}

/** The only way from a designer's file to a browser. It goes by the bytes, not the name, and refuses what is past a limit. */
export function safePicture(bytes: Uint8Array): SafePicture | undefined {
  const facts = pictureFacts(bytes.length, () => bytes);
  if (!isPictureFormat(facts.format) || hasTooManyPixels(facts)) return undefined;
  return { type: MEDIA_TYPES[facts.format], bytes: facts.format === "svg" ? framed(bytes) : bytes };
}
