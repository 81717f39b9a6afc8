import type { IconSource } from "../../dsl/model.ts";

/** Where a phone asks for it, with the invitation's key as a bearer token. */
export const ART_ADDRESS = "/art.json";

/** What the keys and words in a hosted game's scenes stand for. It is the same for every phone, whatever is played. */
export interface HostedArt {
  /** The address of each key's picture. */
  addresses: [key: string, address: string][];
  missing: string[];
  icons: [word: string, IconSource][];
}
