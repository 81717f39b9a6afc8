import { type Signal, signal } from "@preact/signals";
import { isPicture, pointerOf } from "../../dsl/source.ts";
import type { Texts } from "../../workshop/authoring.ts";
import { inBatches } from "./in-batches.ts";

// Among a game's texts a picture is only a pointer, which is cheap to compare, store and send to a worker. Its bytes are here.

type PictureSource = (pointer: string) => Promise<Blob | undefined>;

const blobs = new Map<string, Signal<Blob | undefined>>();
const loading = new Map<string, Promise<void>>();
let source: PictureSource | undefined;

function slotOf(pointer: string): Signal<Blob | undefined> {
  const slot = blobs.get(pointer) ?? signal(undefined);
  blobs.set(pointer, slot);
  return slot;
}

/** Takes in a picture, and gives its pointer. The bytes are copied, since the file that they came from may change. */
export function holdPicture(bytes: Uint8Array): string {
  const pointer = pointerOf(bytes);
  slotOf(pointer).value ??= new Blob([bytes as Uint8Array<ArrayBuffer>]);
  return pointer;
}

/** Where the open game's pictures are to be had, if the page does not hold them yet. */
export function readPicturesFrom(wanted: PictureSource): void {
  source = wanted;
  loading.clear();
}

async function load(pointer: string): Promise<void> {
  const slot = slotOf(pointer);
  if (slot.peek() || !source) return;
  const arrival =
    loading.get(pointer) ??
    source(pointer)
      .catch(() => undefined)
      .then((blob) => {
        loading.delete(pointer);
        slot.value ??= blob;
      });
  loading.set(pointer, arrival);
  await arrival;
}

/** Without asking for it. */
export function heldPicture(pointer: string): Blob | undefined {
  return blobs.get(pointer)?.peek();
}

/** Undefined until the picture has come, and whatever read it is then run again. */
export function pictureBlob(pointer: string): Blob | undefined {
  void load(pointer);
  return slotOf(pointer).value;
}

export function picturesAmong(texts: Texts): [path: string, pointer: string][] {
  return Object.entries(texts).filter(([path]) => isPicture(path));
}

/** By path, without any that cannot be had. */
export async function pictureBlobs(texts: Texts): Promise<Record<string, Blob>> {
  const pictures = picturesAmong(texts);
  await inBatches(pictures, ([, pointer]) => load(pointer));
  return Object.fromEntries(
    pictures.flatMap(([path, pointer]) => {
      const blob = heldPicture(pointer);
      return blob ? [[path, blob]] : [];
    }),
  );
}
