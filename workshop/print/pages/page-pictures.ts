import { dataAddress, safePicture } from "../../art/safe-picture.ts";

/** More would make a page longer than a browser can read. */
export const MOST_PICTURE_BYTES = 250_000_000;

/** A picture file that the pages show, and the most pixels that they have room for at 300 dpi. */
export interface PagePicture {
  /** It stands for the picture in the pages' styles. */
  number: number;
  path: string;
  width: number;
  height: number;
}

/** A page with empty places for its pictures, which `withPictures` fills. */
export interface PrintedPage {
  html: string;
  pictures: PagePicture[];
}

/** `address` is a `data:` or `blob:` address of our own making. */
export function pictureRule({ number }: PagePicture, address: string): string {
  return `.picture-${number}{background-image:url("${address}")}\n`;
}

/** The whole page, with each picture once. */
export function withPictures(page: PrintedPage, addresses: ReadonlyMap<string, string>): string {
  const at = page.html.indexOf("</style>");
  const rules = page.pictures.map((picture) => pictureRule(picture, addresses.get(picture.path) ?? ""));
  return [page.html.slice(0, at), ...rules, page.html.slice(at)].join("");
}

/** Empty for a file that has gone, or has changed for the worse since it was found. */
export function pictureAddress(bytes: Uint8Array | undefined): string {
  const safe = bytes && safePicture(bytes);
  return safe ? dataAddress(safe) : "";
}
