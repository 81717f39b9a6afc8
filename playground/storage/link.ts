import { fileName, hashOfText, isYaml, UsageError } from "../../dsl/source.ts";
import { type Texts } from "../../workshop/authoring.ts";
import { gameName, type ListedGame } from "../workspace/games.ts";
import { textsWhere } from "../workspace/texts.ts";
import { checkFormat, type Draft, type LinkContents, readShared, STORAGE_FORMAT, toJson } from "./formats.ts";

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
  for (const path of needed) {
    if (!isYaml(path)) continue;
    const text = `${files[path] ?? ""}\n${edits[path] ?? ""}`;
    const extendsOthers = text.includes("extends");
    for (const other of Object.keys(files))
      if (text.includes(fileName(other)) || (extendsOthers && text.includes(gameName(other)))) needed.add(other);
  }
  return textsWhere(files, (path) => needed.has(path));
}

/** Tells one release's files from another's. */
export function fingerprintOf(texts: Texts): string {
  const all = JSON.stringify(
    Object.keys(texts)
      .sort()
      .map((path) => [path, texts[path]]),
  );
  return hashOfText(all).toString(36);
}

/**
 * Whether a link may leave out the bundled files. A house rule names what it changes, and so fits a later release's
 * game too, but an edited file of the game's own fits only the files that it came with.
 */
export function mayBeShort(bundled: Texts, { edits }: Draft): boolean {
  return Object.keys(edits).every((path) => !Object.hasOwn(bundled, path));
}

/** The fragment of an address that carries the work. */
export async function packLink(shared: LinkContents): Promise<string> {
  const json = new Blob([toJson(shared)]);
  const packed = await new Response(json.stream().pipeThrough(new CompressionStream("deflate-raw"))).arrayBuffer();
  const base64 = btoa(Array.from(new Uint8Array(packed), (byte) => String.fromCharCode(byte)).join(""));
  if (json.size > MOST_BYTES || base64.length > LONGEST_LINK)
    throw new UsageError("this game is too large for a link: download its files and send those");
  return `${PREFIX}${STORAGE_FORMAT}.${base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}`;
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
export async function unpackLink(fragment: string): Promise<LinkContents> {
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
export function gameOfLink(
  shared: LinkContents,
  bundled: readonly ListedGame[],
): { game: ListedGame; isExact: boolean } {
  const { files, game, fingerprint, variants, edits } = shared;
  const ours = bundled.find((each) => each.game === game)?.texts;
  // Where the link's files are the bundled ones, the variants that it left out can be offered too.
  const isOurs = ours && Object.entries(files ?? {}).every(([path, text]) => ours[path] === text);
  const texts = (isOurs ? ours : files) ?? {};
  const missing = [game, ...variants].find((path) => !Object.hasOwn(texts, path) && !Object.hasOwn(edits, path));
  if (missing)
    throw new UsageError(`${WHAT} needs ${missing}, which is not here: ask for a link that carries the whole game`);
  return {
    game: { id: "shared link", game, texts, home: "link" },
    isExact: files !== undefined || fingerprint === fingerprintOf(texts),
  };
}
