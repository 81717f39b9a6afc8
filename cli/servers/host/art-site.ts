import { randomUUID } from "node:crypto";
import type { IncomingMessage } from "node:http";
import { ART_ADDRESS, type FoundArt, type HostedArt, safePicture } from "../../../workshop/art.ts";
import { isInside } from "../../files/paths.ts";
import { DISK_PICTURES } from "../../files/pictures.ts";
import { json, refusal } from "../http/server.ts";
import type { Reply } from "../http/site.ts";

/** For a picture that is opened as a page. An SVG holds the designer's own as a `data:` image. */
const PICTURE_POLICY = "default-src 'none'; img-src data:; sandbox";

/** A link may have been put in the file's place since it was found. */
function pictureReply(path: string, folders: readonly string[]): Reply | undefined {
  const bytes = folders.some((folder) => isInside(folder || ".", path)) ? DISK_PICTURES.bytes(path) : undefined;
  const picture = bytes && safePicture(bytes);
  if (!picture) return undefined;
  const headers = {
    "Content-Type": picture.type,
    "Content-Security-Policy": PICTURE_POLICY,
    "Cache-Control": "private, max-age=86400, immutable",
  };
  return { status: 200, headers, body: Buffer.from(picture.bytes) };
}

/**
 * Serves the pictures that a game names, and no others, to those who have the invitation. Each has an address that
 * cannot be guessed and that is never turned into a path.
 */
export function artSite(
  art: FoundArt,
  folders: readonly string[],
  isInvitation: (key: string) => boolean,
): (request: IncomingMessage, url: URL) => Promise<Reply | undefined> {
  const addresses = new Map([...art.pictures.values()].map(({ path }) => [path, `/pictures/${randomUUID()}`]));
  const paths = new Map([...addresses].map(([path, address]) => [address, path]));
  const hosted: HostedArt = {
    addresses: [...art.pictures].map(([key, { path }]) => [key, addresses.get(path) ?? ""]),
    missing: [...art.missing],
    icons: [...art.icons],
  };
  return async ({ method, headers }, { pathname }) => {
    if (method !== "GET") return undefined;
    const path = paths.get(pathname);
    if (pathname !== ART_ADDRESS) return path === undefined ? undefined : pictureReply(path, folders);
    const key = headers.authorization?.replace(/^Bearer /, "") ?? "";
    return isInvitation(key) ? json(200, hosted) : refusal(403, "this needs the table's invitation");
  };
}
