import { once } from "node:events";
import { createServer, type IncomingMessage, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import { UsageError } from "../../../dsl/source.ts";
import { diskErrorText } from "../../files/disk.ts";
import type { Reply, Site } from "./site.ts";

export const LOOPBACK = "127.0.0.1";

const ALWAYS = {
  "Cache-Control": "no-store",
  "Cross-Origin-Resource-Policy": "same-origin",
  "Cross-Origin-Opener-Policy": "same-origin",
  "X-Content-Type-Options": "nosniff",
};

export function json(status: number, value: unknown): Reply {
  return { status, headers: { "Content-Type": "application/json" }, body: JSON.stringify(value) };
}

export function refusal(status: number, error: string): Reply {
  return json(status, { error });
}

/** Another site may point a name of its own at this computer, so the Host is checked as well as the Origin. */
export function isFromOwnPage({ headers, method, socket }: IncomingMessage, path: string): boolean {
  const port = socket.localPort === 80 ? "" : `:${socket.localPort}`;
  const names = socket.localAddress === LOOPBACK ? [LOOPBACK, "localhost"] : [socket.localAddress];
  if (!names.some((name) => headers.host === `${name}${port}`)) return false;
  if (headers.origin !== undefined) return headers.origin === `http://${headers.host}`;
  if (method !== "GET" && method !== "HEAD") return false;
  // A link from anywhere may lead to the page itself.
  return path === "/" || ["same-origin", "none"].includes(String(headers["sec-fetch-site"] ?? "none"));
}

export interface RunningServer {
  server: Server;
  address: string;
  port: number;
}

export interface ServerOptions {
  pages: Site;
  /** With 0, the system picks one. */
  port: number;
  /** With this, a port that cannot be had gives way to any other. Without, that is a UsageError. */
  onPortRefused?: (why: string) => void;
  /** One IPv4 address of this computer's. */
  host?: string;
  /** For what is not a page. */
  otherwise?: (request: IncomingMessage, url: URL) => Promise<Reply | undefined>;
}

async function listen(server: Server, host: string, port: number, onRefused?: (why: string) => void): Promise<void> {
  try {
    await once(server.listen(port, host), "listening");
  } catch (error) {
    const { code, syscall } = error as NodeJS.ErrnoException;
    if (syscall !== "listen") throw error;
    const why = code === "EADDRINUSE" ? "another program has it" : diskErrorText(error);
    if (!onRefused || port === 0) throw new UsageError(`port ${port} cannot be used: ${why}. Give another --port`);
    onRefused(why);
    await listen(server, host, 0);
  }
}

/** Serves a site to its own page, and to nobody else's. */
export async function serveSite(options: ServerOptions): Promise<RunningServer> {
  const { pages, port, host = LOOPBACK, onPortRefused, otherwise } = options;
  const replyTo = async (request: IncomingMessage): Promise<Reply> => {
    const url = new URL(`http://${LOOPBACK}/${request.url?.slice(1)}`);
    if (!isFromOwnPage(request, url.pathname)) return refusal(403, "houserules answers only its own page");
    const page = request.method === "GET" || request.method === "HEAD" ? pages.get(url.pathname) : undefined;
    return page?.() ?? (await otherwise?.(request, url)) ?? refusal(404, "there is nothing here");
  };
  const server = createServer((request, response) => {
    void replyTo(request)
      .catch((error: Error) => refusal(error instanceof UsageError ? 422 : 500, error.message))
      .then(({ status, headers, body }) => response.writeHead(status, { ...ALWAYS, ...headers }).end(body));
  });
  await listen(server, host, port, onPortRefused);
  const taken = (server.address() as AddressInfo).port;
  return { server, address: `http://${host}:${taken}/`, port: taken };
}
