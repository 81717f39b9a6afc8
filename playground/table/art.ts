import { signal } from "@preact/signals";
import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { IconSource } from "../../dsl/model.ts";

/** A picture that is still on its way has no address yet. */
export type ShownPicture = { is: "found"; address?: string } | { is: "missing" };

/** What the keys and words in a game's scenes stand for. Whatever asks is drawn again when the answer changes. */
export interface TableArt {
  picture(key: string): ShownPicture | undefined;
  icon(word: string): IconSource | undefined;
}

export const ArtContext = createContext<TableArt>({ picture: () => undefined, icon: () => undefined });

export function useArt(): TableArt {
  return useContext(ArtContext);
}

export function usePicture(key: string | undefined): ShownPicture | undefined {
  const art = useArt();
  return key === undefined ? undefined : art.picture(key);
}

/** The variable for a picture that lies under something, once it has come. */
export function useBackdrop(key: string | undefined): { "--picture": string } | undefined {
  const picture = usePicture(key);
  return picture?.is === "found" && picture.address ? { "--picture": `url("${picture.address}")` } : undefined;
}

const shapes = signal<ReadonlyMap<string, string> | undefined>(undefined);
let arrival: Promise<unknown> | undefined;

/** The outlines are fetched together, when the first is wanted. If that fails, the next one tries again. */
export function iconShape(name: string): string | undefined {
  arrival ??= import("../../workshop/icon-shapes.ts").then(
    ({ ICON_SHAPES }) => (shapes.value = ICON_SHAPES),
    () => (arrival = undefined),
  );
  return shapes.value?.get(name);
}
