import { imageDimensionsFromData } from "image-dimensions";
import { LIMITS } from "./limits.ts";

export type PictureFormat = "png" | "jpeg" | "webp" | "svg";
/** What a file with a picture's name may turn out to be instead. */
export type OtherFormat = "gif" | "avif" | "heic" | "pdf" | "html" | "lfs" | "bare svg" | "empty" | "unknown";

/** What a file's first bytes say about it. One that is past the limit is never opened, so its format is unknown. */
export interface PictureFacts {
  /** In bytes. */
  size: number;
  format: PictureFormat | OtherFormat;
  /** In pixels, as it is shown. An SVG has none. */
  width?: number;
  height?: number;
}

/** A game's pictures. They are no part of its rules, and loading asks for none. */
export interface PictureFiles {
  /** The paths of the pictures in a folder and those below it. None leads out of that folder. */
  list(folder: string): readonly string[];
  facts(path: string): PictureFacts | undefined;
  /** Undefined for a file that is gone, is past the limit, or is known only by its pointer. */
  bytes(path: string): Uint8Array | undefined;
  /** What is the same in two versions of a game only if the picture is. */
  identity(path: string): string;
}

export function isPicture(path: string): boolean {
  return /\.(?:png|jpe?g|webp|svg)$/i.test(path);
}

/** Room for the comments and entities that drawing programs put before an SVG's first element. */
export const PICTURE_HEAD = 16_384;

/** The opening tag of the first element in a file's head. */
export function rootTagOf(bytes: Uint8Array): string {
  const isWide = bytes[0] === 0xff && bytes[1] === 0xfe;
  const head = new TextDecoder(isWide ? "utf-16le" : "utf-8").decode(bytes.subarray(0, PICTURE_HEAD));
  const [prologue = ""] = /^(?:\s|<\?[^>]*>|<!--[^]*?-->|<!DOCTYPE[^>[]*(?:\[[^\]]*\]\s*)?>)*/i.exec(head) ?? [];
  return /^<[^>]*/.exec(head.slice(prologue.length))?.[0] ?? "";
}

function formatOfText(bytes: Uint8Array): PictureFacts["format"] {
  const [tag, start] = [rootTagOf(bytes), new TextDecoder().decode(bytes.subarray(0, 32))];
  if (/^<(?:\w+:)?svg(?:\s|\/?$)/.test(tag)) return /\sxmlns\b/.test(tag) ? "svg" : "bare svg";
  if (/^<(?:html|head|body)\b/i.test(tag)) return "html";
  if (start.startsWith("%PDF")) return "pdf";
  if (start.startsWith("version https://git-lfs")) return "lfs";
  return bytes.length === 0 ? "empty" : "unknown";
}

const ORIENTATION_TAG = 0x0112;

/** Whether a photo's Exif notes say to show it a quarter turned, as its orientations 5 to 8 do. */
function isTurned(head: Uint8Array): boolean {
  const view = new DataView(head.buffer, head.byteOffset, head.length);
  const start = String.fromCharCode(...head.subarray(0, 64)).indexOf("Exif\0\0") + 6;
  if (start < 6 || start + 8 > head.length) return false;
  const isLittle = head[start] === 0x49;
  const table = start + view.getUint32(start + 4, isLittle);
  const end = table + 2 > head.length ? 0 : Math.min(head.length, table + 2 + 12 * view.getUint16(table, isLittle));
  for (let at = table + 2; at + 12 <= end; at += 12)
    if (view.getUint16(at, isLittle) === ORIENTATION_TAG) return view.getUint16(at + 8, isLittle) >= 5;
  return false;
}

/** `read` gives at least so many of a file's first bytes, if it has them. A file past the limit is not read at all. */
export function pictureFacts(size: number, read: (most: number) => Uint8Array): PictureFacts {
  if (size > LIMITS.pictureBytes) return { size, format: "unknown" };
  const head = read(PICTURE_HEAD).subarray(0, PICTURE_HEAD);
  // A camera puts its notes and a thumbnail before a JPEG's size.
  const isJpeg = head[0] === 0xff && head[1] === 0xd8;
  const found = imageDimensionsFromData(head) ?? (isJpeg ? imageDimensionsFromData(read(size)) : undefined);
  if (!found) return { size, format: formatOfText(head) };
  const [width, height] = isJpeg && isTurned(head) ? [found.height, found.width] : [found.width, found.height];
  return { size, format: found.type, width, height };
}

const POINTER = /^picture [\da-f]{16} (\d+) ([a-z ]+?)(?: (\d+)x(\d+))?\n$/;

/** Sixty-four bits that tell contents apart. They are no defence against anyone. */
function digestOf(bytes: Uint8Array): string {
  let [one, other] = [0x811c9dc5, 0x9e3779b9];
  for (let at = 0; at < bytes.length; at++) {
    const byte = bytes[at] as number;
    one = Math.imul(one ^ byte, 0x01000193);
    other = Math.imul(other ^ byte, 0x85ebca6b);
    other ^= other >>> 15;
  }
  return [one, other].map((half) => (half >>> 0).toString(16).padStart(8, "0")).join("");
}

/** A line that stands for a picture among a game's texts, so that its bytes need not travel with them. */
export function pointerOf(bytes: Uint8Array): string {
  const { size, format, width, height } = pictureFacts(bytes.length, () => bytes);
  return `picture ${digestOf(bytes)} ${size} ${format}${width === undefined ? "" : ` ${width}x${height}`}\n`;
}

/** The pointer for a file that is past the limit, and so is not read. */
export function oversizedPointer(size: number): string {
  return `picture ${"0".repeat(16)} ${size} unknown\n`;
}

export function isPointer(text: string): boolean {
  return POINTER.test(text);
}

export function factsInPointer(pointer: string): PictureFacts | undefined {
  const [, size, format, width, height] = POINTER.exec(pointer) ?? [];
  if (!size) return undefined;
  const pixels = width && height ? { width: Number(width), height: Number(height) } : {};
  return { size: Number(size), format: format as PictureFacts["format"], ...pixels };
}

/** The pictures that have pointers among some texts. `bytes` holds the contents of those that are to be drawn, by path. */
export function picturesFrom(
  texts: Readonly<Record<string, string>>,
  bytes?: ReadonlyMap<string, Uint8Array>,
): PictureFiles {
  return {
    list: (folder) =>
      Object.keys(texts).filter((path) => isPicture(path) && (!folder || path.startsWith(`${folder}/`))),
    facts: (path) => (Object.hasOwn(texts, path) ? factsInPointer(texts[path] ?? "") : undefined),
    bytes: (path) => bytes?.get(path),
    identity: (path) => texts[path] ?? path,
  };
}
