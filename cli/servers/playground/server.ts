import type { IncomingMessage } from "node:http";
import { LIMITS } from "../../../dsl/source.ts";
import type { Save } from "../../../workshop/authoring.ts";
import { commitsOf } from "../../files/git-history.ts";
import { json, type RunningServer, refusal, type ServerOptions, serveSite } from "../http/server.ts";
import { type Reply, siteIn } from "../http/site.ts";
import { textsAt } from "./commits.ts";
import type { ServedFolder } from "./served-folder.ts";

/** A save holds two texts. The longest is a workbook's, which base64 makes a third longer. */
const MOST_BODY_BYTES = 3 * LIMITS.workbookBytes;
/** A picture is sent as mere bytes, so that an SVG which is opened by its address is no page of this site. */
const PICTURE_HEADERS = { "Content-Type": "application/octet-stream", "Content-Security-Policy": "sandbox" };

/** A body that is too large is read to its end and dropped, so that the refusal reaches the sender. */
async function bodyOf(request: IncomingMessage, most: number): Promise<Buffer | undefined> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of request as AsyncIterable<Buffer>) {
    size += chunk.length;
    if (size <= most) chunks.push(chunk);
  }
  return size <= most ? Buffer.concat(chunks) : undefined;
}

function asSave(body: string): Save | undefined {
  try {
    const { path, before, text } = JSON.parse(body) as Record<string, unknown>;
    const isText = (value: unknown): value is string | undefined => value === undefined || typeof value === "string";
    return typeof path === "string" && isText(before) && isText(text) ? { path, before, text } : undefined;
  } catch {
    return undefined;
  }
}

async function folderReply(folder: ServedFolder, request: IncomingMessage, url: URL): Promise<Reply | undefined> {
  // A page may outlive its server, and the next server at the same address may have another folder.
  if ((request.headers["folder-key"] || folder.key) !== folder.key)
    return refusal(409, "this address now serves another folder: download your edits, or serve the first folder again");
  switch (`${request.method} ${url.pathname}`) {
    case "GET /folder/files": {
      const listing = folder.list(url.searchParams.get("since") ?? undefined);
      return listing ? json(200, listing) : { status: 204 };
    }
    case "GET /folder/commits":
      return json(200, commitsOf(folder.root));
    case "GET /folder/commit":
      return json(200, textsAt(folder.root, url.searchParams.get("id") ?? ""));
    case "PUT /folder/file": {
      const body = await bodyOf(request, MOST_BODY_BYTES);
      if (body === undefined) return refusal(413, "this file is too large to save");
      const save = asSave(body.toString());
      return save ? json(200, folder.save(save)) : refusal(400, "this is not a file to save");
    }
    case "GET /folder/picture": {
      const body = folder.picture(url.searchParams.get("pointer") ?? "");
      return body ? { status: 200, headers: PICTURE_HEADERS, body } : { status: 204 };
    }
    case "PUT /folder/picture": {
      const body = await bodyOf(request, LIMITS.pictureBytes);
      if (body === undefined) return refusal(413, "this picture is too large to save");
      const { searchParams } = url;
      return json(
        200,
        folder.savePicture(searchParams.get("path") ?? "", searchParams.get("before") ?? undefined, body),
      );
    }
    default:
      return undefined;
  }
}

interface Options extends Pick<ServerOptions, "port" | "onPortRefused"> {
  /** The folder of the built page. */
  site: string;
  folder?: ServedFolder;
}

/** Serves the page, and the folder if there is one, to this computer only. */
export function servePlayground({ site, folder, ...rest }: Options): Promise<RunningServer> {
  const pages = siteIn(site, { hasFolder: folder !== undefined, linked: ["manual.html"] });
  return serveSite({ ...rest, pages, otherwise: folder && ((request, url) => folderReply(folder, request, url)) });
}
