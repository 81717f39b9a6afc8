import { UsageError } from "../../dsl/diagnostic.ts";
import { fileName } from "../../dsl/files.ts";
import type { Texts } from "../../workshop/folder.ts";
import { type ShelvedGame, textsWhere } from "../workspace/shelf.ts";
import { checkFormat, type Draft, fingerprintOf, type Place, readShared, WORK_FORMAT, written } from "./work.ts";

export type Shared = Draft & Place;

const PREFIX = "#share=";
const WHAT = "this link";
/** Browsers refuse much longer addresses. */
const LONGEST_LINK = 1_500_000;
const MOST_BYTES = 8_000_000;
/** Deflate can grow a thousandfold, so it is fed in pieces and stopped in time. */
const PIECE = 1_024;

export function isShareLink(fragment: string): boolean {
  return fragment.startsWith(PREFIX);
}

/** The part of a pasted link that carries the work, or "". Mail programs break long links into lines. */
export function fragmentIn(text: string): string {
  return /#share=[\w.-]*/.exec(text.replace(/\s/g, ""))?.[0] ?? "";
}

/**
 * The files that the rules may read: the game, its variants that are on, the edited files, and all that those name.
 * Going by names takes a file too many now and then, but works on rules with errors.
 */
export function neededFiles(files: Texts, { game, variants, edits }: Draft): Texts {
  const needed = new Set([game, ...variants, ...Object.keys(edits)]);
  const stems = Object.keys(files).map((path) => [path, fileName(path).replace(/\.\w+$/, "")] as const);
  for (const path of needed) {
    if (!/\.ya?ml$/i.test(path)) continue;
    const text = `${files[path] ?? ""}\n${edits[path] ?? ""}`;
    const extendsOthers = text.includes("extends");
    for (const [other, stem] of stems) if (text.includes(extendsOthers ? stem : fileName(other))) needed.add(other);
  }
  return textsWhere(files, (path) => needed.has(path));
}

/** The fragment of an address that carries the work. */
export async function packLink(shared: Shared): Promise<string> {
  const json = new Blob([written(shared)]);
  const packed = await new Response(json.stream().pipeThrough(new CompressionStream("deflate-raw"))).arrayBuffer();
  const base64 = btoa(Array.from(new Uint8Array(packed), (byte) => String.fromCharCode(byte)).join(""));
  if (json.size > MOST_BYTES || base64.length > LONGEST_LINK)
    throw new UsageError("this game is too large for a link: download its files and send those");
  return `${PREFIX}${WORK_FORMAT}.${base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}`;
}

/** Undefined if there is too much. */
async function inflated(base64: string): Promise<string | undefined> {
  const bytes = Uint8Array.from(atob(base64.replaceAll("-", "+").replaceAll("_", "/")), (each) => each.charCodeAt(0));
  let at = 0;
  const pieces = new ReadableStream<BufferSource>({
    pull: (controller) => (at < bytes.length ? controller.enqueue(bytes.slice(at, (at += PIECE))) : controller.close()),
  });
  const reader = pieces.pipeThrough(new DecompressionStream("deflate-raw")).getReader();
  const chunks: BlobPart[] = [];
  let size = 0;
  for (let next = await reader.read(); !next.done; next = await reader.read()) {
    size += next.value.length;
    if (size > MOST_BYTES) return reader.cancel().then(() => undefined);
    chunks.push(next.value);
  }
  return new Blob(chunks).text();
}

/** Throws a UsageError that says what is wrong with the link. */
export async function unpackLink(fragment: string): Promise<Shared> {
  const [format = "", base64 = ""] = fragment.slice(PREFIX.length).split(".", 2);
  checkFormat(Number(format), WHAT);
  const json =
    base64.length > LONGEST_LINK
      ? undefined
      : await inflated(base64).catch(() => {
          throw new UsageError(`${WHAT} is damaged, perhaps cut short on its way: ask for it again, or for the files`);
        });
  if (json === undefined)
    throw new UsageError(`${WHAT} holds more than ${MOST_BYTES / 1e6} MB, which is more than a link may`);
  return readShared(json, WHAT);
}

/** The game that a link was edited from. `isExact` is false if a short link was made with other bundled files. */
export function gameOfLink(shared: Shared, bundled: readonly ShelvedGame[]): { game: ShelvedGame; isExact: boolean } {
  const { files, game, fingerprint } = shared;
  const ours = bundled.find((each) => each.game === game)?.texts;
  // Where the link's files are the bundled ones, the variants that it left out can be offered too.
  const isOurs = ours && Object.entries(files ?? {}).every(([path, text]) => ours[path] === text);
  const texts = isOurs && (!files || Object.hasOwn(files, game)) ? ours : files;
  if (!texts || !Object.hasOwn(texts, game))
    throw new UsageError(`${WHAT} is for a game that is not here: ask for a link that carries the whole game`);
  return {
    game: { id: "shared link", game, texts, home: "link" },
    isExact: files !== undefined || fingerprint === fingerprintOf(texts),
  };
}
