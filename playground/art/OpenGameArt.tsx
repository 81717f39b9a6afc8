import { type Signal, signal } from "@preact/signals";
import type { ComponentChildren, JSX } from "preact";
import { type FoundArt, safePicture } from "../../workshop/art.ts";
import type { Texts } from "../../workshop/authoring.ts";
import { ArtContext, type ShownPicture, type TableArt } from "../table/art.ts";
import { pictureBlob } from "../workspace/pictures.ts";
import { lastGood, openCount, summary } from "../workspace/state.ts";

/** By pointer. A picture is made ready when it is first drawn, and let go when other work is opened. */
const shown = new Map<string, Signal<ShownPicture>>();
const WAITING: ShownPicture = { is: "found" };

openCount.subscribe(() => {
  for (const picture of [...shown.values()].map((each) => each.peek()))
    if (picture.is === "found" && picture.address) URL.revokeObjectURL(picture.address);
  shown.clear();
});

async function prepared(blob: Blob): Promise<ShownPicture> {
  const picture = safePicture(new Uint8Array(await blob.arrayBuffer()));
  if (!picture) return { is: "missing" };
  const safe = new Blob([picture.bytes as Uint8Array<ArrayBuffer>], { type: picture.type });
  return { is: "found", address: URL.createObjectURL(safe) };
}

function pictureAt(pointer: string): ShownPicture {
  const blob = pictureBlob(pointer);
  if (!blob) return WAITING;
  const known = shown.get(pointer);
  if (known) return known.value;
  const slot = signal(WAITING);
  shown.set(pointer, slot);
  prepared(blob).then(
    (picture) => (slot.value = picture),
    () => (slot.value = { is: "missing" }),
  );
  return slot.value;
}

/** The art of a game whose pictures the page holds. `texts` has their pointers. */
export function heldArt({ pictures, missing, icons }: FoundArt, texts: Texts): TableArt {
  return {
    icon: (word) => icons.get(word),
    picture(key) {
      const pointer = texts[pictures.get(key)?.path ?? ""];
      return pointer ? pictureAt(pointer) : missing.has(key) ? { is: "missing" } : undefined;
    },
  };
}

function openArt(): TableArt | undefined {
  return summary.value && lastGood.value && heldArt(summary.value.art, lastGood.value.texts);
}

const OPEN_ART: TableArt = { icon: (word) => openArt()?.icon(word), picture: (key) => openArt()?.picture(key) };

/** Gives the tables inside it the pictures and icons of the game that is open in the playground. */
export function OpenGameArt({ children }: { children: ComponentChildren }): JSX.Element {
  return <ArtContext.Provider value={OPEN_ART}>{children}</ArtContext.Provider>;
}
