import { UsageError } from "../../../dsl/source.ts";
import { safePicture } from "../../../workshop/art.ts";
import type { Texts } from "../../../workshop/authoring.ts";
import { MOST_PICTURE_BYTES, type PagePicture, pictureAddress } from "../../../workshop/print-files.ts";
import { pictureBlobs } from "../../workspace/pictures.ts";

/** By pointer, so that an edit to the rules reads no picture again. */
const previewed = new Map<string, string>();

function pointersOf(pictures: readonly PagePicture[], texts: Texts): Texts {
  return Object.fromEntries(pictures.map(({ path }) => [path, texts[path] ?? ""]));
}

async function bytesOf(blob: Blob): Promise<Uint8Array> {
  return new Uint8Array(await blob.arrayBuffer());
}

/** Addresses that hold only on this page, by path. Those of pictures that the game no longer has are let go. */
export async function previewAddresses(pictures: readonly PagePicture[], texts: Texts): Promise<Map<string, string>> {
  const held = new Set(Object.values(texts));
  for (const [pointer, address] of previewed) {
    if (held.has(pointer)) continue;
    URL.revokeObjectURL(address);
    previewed.delete(pointer);
  }
  const pointers = pointersOf(pictures, texts);
  for (const [path, blob] of Object.entries(await pictureBlobs(pointers))) {
    const pointer = pointers[path] ?? "";
    const safe = previewed.has(pointer) ? undefined : safePicture(await bytesOf(blob));
    if (safe && !previewed.has(pointer))
      previewed.set(
        pointer,
        URL.createObjectURL(new Blob([safe.bytes as Uint8Array<ArrayBuffer>], { type: safe.type })),
      );
  }
  return new Map(pictures.map(({ path }) => [path, previewed.get(pointers[path] ?? "") ?? ""]));
}

/** Addresses that hold the pictures themselves, by path. Throws a UsageError if they are more than a page can hold. */
export async function wholeAddresses(pictures: readonly PagePicture[], texts: Texts): Promise<Map<string, string>> {
  const blobs = Object.entries(await pictureBlobs(pointersOf(pictures, texts)));
  if (blobs.reduce((total, [, { size }]) => total + size, 0) > MOST_PICTURE_BYTES)
    throw new UsageError(
      `the pictures come to more than the ${MOST_PICTURE_BYTES / 1e6} MB that a kit can hold: make them smaller, or use \`houserules print\`, which does that itself`,
    );
  const addresses = new Map<string, string>();
  for (const [path, blob] of blobs) addresses.set(path, pictureAddress(await bytesOf(blob)));
  return addresses;
}
