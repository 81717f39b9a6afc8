import { once } from "node:events";
import { createServer, type IncomingMessage, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import { UsageError } from "../../dsl/diagnostic.ts";
import { FOLDER_LIMITS, type ListedCommit, type Save } from "../../workshop/folder.ts";
import { commitsOf } from "../history.ts";
import { textsAt } from "./commits.ts";
import type { ServedFolder } from "./served-folder.ts";
import { type Reply, siteIn } from "./site.ts";

const LOOPBACK = "127.0.0.1";
/** A save holds two texts, and JSON may double each. */
const MOST_BODY_BYTES = 4 * FOLDER_LIMITS.fileBytes;

const ALWAYS = {
  "Cache-Control": "no-store",
  "Cross-Origin-Resource-Policy": "same-origin",
  "Cross-Origin-Opener-Policy": "same-origin",
  "X-Content-Type-Options": "nosniff",
};

function json(status: number, value: unknown): Reply {
  return { status, headers: { "Content-Type": "application/json" }, body: JSON.stringify(value) };
}

function refusal(status: number, error: string): Reply {
  return json(status, { error });
}

/** Another site may point a name of its own at this computer, so the Host is checked as well as the Origin. */
function isFromOwnPage({ headers, method, socket }: IncomingMessage, path: string): boolean {
  const port = socket.localPort === 80 ? "" : `:${socket.localPort}`;
  if (headers.host !== LOOPBACK + port && headers.host !== `localhost${port}`) return false;
  if (headers.origin !== undefined) return headers.origin === `http://${headers.host}`;
  if (method !== "GET" && method !== "HEAD") return false;
  // A link from anywhere may lead to the page itself.
  return path === "/" || ["same-origin", "none"].includes(String(headers["sec-fetch-site"] ?? "none"));
}

/** A body that is too large is read to its end and dropped, so that the refusal reaches the sender. */
async function bodyOf(request: IncomingMessage): Promise<string | undefined> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of request as AsyncIterable<Buffer>) {
    size += chunk.length;
    if (size <= MOST_BODY_BYTES) chunks.push(chunk);
  }
  return size <= MOST_BODY_BYTES ? Buffer.concat(chunks).toString() : undefined;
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
      return json(200, commitsOf(folder.root) satisfies ListedCommit[]);
    case "GET /folder/commit":
      return json(200, textsAt(folder.root, url.searchParams.get("id") ?? ""));
    case "PUT /folder/file": {
      const body = await bodyOf(request);
      if (body === undefined) return refusal(413, "this file is too large to save");
      const save = asSave(body);
      return save ? json(200, folder.save(save)) : refusal(400, "this is not a file to save");
    }
    default:
      return undefined;
  }
}

interface Options {
  /** The folder of the built page. */
  site: string;
  folder?: ServedFolder;
  /** With 0, the system picks one. */
  port: number;
}

/** Serves the page, and the folder if there is one, to this computer only. */
export async function servePlayground({ site, folder, port }: Options): Promise<{ server: Server; address: string }> {
  const pages = siteIn(site, { hasFolder: folder !== undefined });
  const replyTo = async (request: IncomingMessage): Promise<Reply> => {
    const url = new URL(`http://${LOOPBACK}/${request.url?.slice(1)}`);
    if (!isFromOwnPage(request, url.pathname)) return refusal(403, "the playground answers only its own page");
    const page = request.method === "GET" || request.method === "HEAD" ? pages.get(url.pathname) : undefined;
    return page?.() ?? (folder && (await folderReply(folder, request, url))) ?? refusal(404, "there is nothing here");
  };
  const server = createServer((request, response) => {
    void replyTo(request)
      .catch((error: Error) => refusal(error instanceof UsageError ? 422 : 500, error.message))
      .then(({ status, headers, body }) => response.writeHead(status, { ...ALWAYS, ...headers }).end(body));
  });
  await once(server.listen(port, LOOPBACK), "listening");
  return { server, address: `http://${LOOPBACK}:${(server.address() as AddressInfo).port}/` };
}
