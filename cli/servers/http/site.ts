import { readdirSync, readFileSync } from "node:fs";
import { extname, join } from "node:path";
import { UsageError } from "../../../dsl/source.ts";
import { kindOfPath } from "../../files/disk.ts";
import { packageFolder } from "../../files/locate.ts";
import { slashed } from "../../files/paths.ts";

const TYPES = new Map([
  [".js", "text/javascript; charset=utf-8"],
  [".css", "text/css; charset=utf-8"],
  [".md", "text/plain; charset=utf-8"],
  [".png", "image/png"],
  [".svg", "image/svg+xml"],
  [".ttf", "font/ttf"],
]);

/** A worker takes its policy from its own script. It may run generated code, and may reach nothing. */
const WORKER_POLICY = "default-src 'none'; script-src 'self' 'unsafe-eval'; worker-src 'self'";

export interface Reply {
  status: number;
  headers?: Record<string, string>;
  body?: string | Buffer;
}

export type Site = Map<string, () => Reply>;

export function builtSite(): string {
  return join(packageFolder(), "dist", "playground");
}

/** One built page, the pages `linked` from it and what they load, by address. Only addresses listed here are served, so none is ever turned into a path. */
export function siteIn(folder: string, { page = "index.html", hasFolder = false, linked = [] as string[] }): Site {
  if (!kindOfPath(join(folder, page)))
    throw new UsageError("this copy of houserules has no built page: run `npm run build` in it");
  const site: Site = new Map();
  for (const name of readdirSync(folder, { recursive: true, encoding: "utf8" })) {
    const type = TYPES.get(extname(name));
    if (!type) continue;
    const headers = {
      "Content-Type": type,
      "Content-Security-Policy": WORKER_POLICY,
      // The names of these files change with their content.
      ...(name.startsWith("assets") && { "Cache-Control": "max-age=31536000, immutable" }),
    };
    site.set(`/${slashed(name)}`, () => ({ status: 200, headers, body: readFileSync(join(folder, name)) }));
  }
  const html = readFileSync(join(folder, page), "utf8");
  const body = hasFolder ? html.replace("<html", "<html data-folder") : html;
  const headers = { "Content-Type": "text/html; charset=utf-8", "Content-Security-Policy": "frame-ancestors 'none'" };
  for (const name of linked)
    site.set(`/${name}`, () => ({ status: 200, headers, body: readFileSync(join(folder, name)) }));
  return site.set("/", () => ({ status: 200, headers, body }));
}
