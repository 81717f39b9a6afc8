import { signal } from "@preact/signals";
import type { IconSource } from "../../dsl/model.ts";
import { ART_ADDRESS, type HostedArt } from "../../workshop/art.ts";
import type { ShownPicture, TableArt } from "../table/art.ts";

const pictures = signal<ReadonlyMap<string, ShownPicture>>(new Map());
const icons = signal<ReadonlyMap<string, IconSource>>(new Map());

export const PHONE_ART: TableArt = {
  picture: (key) => pictures.value.get(key),
  icon: (word) => icons.value.get(word),
};

/** Asked on every connection, since a host that has been started again has new addresses. Without an answer, symbols serve. */
export async function fetchArt(invitation: string): Promise<void> {
  const response = await fetch(ART_ADDRESS, { headers: { Authorization: `Bearer ${invitation}` } });
  if (!response.ok) return;
  const art = (await response.json()) as HostedArt;
  icons.value = new Map(art.icons);
  pictures.value = new Map<string, ShownPicture>([
    ...art.missing.map((key) => [key, { is: "missing" }] as const),
    ...art.addresses.map(([key, address]) => [key, { is: "found", address }] as const),
  ]);
}
