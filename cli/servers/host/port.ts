import { once } from "node:events";
import { createServer } from "node:net";
import { UsageError } from "../../../dsl/source.ts";
import { LOOPBACK, type RunningServer, type ServerOptions, serveSite } from "../http/server.ts";
import { builtSite, siteIn } from "../http/site.ts";
import type { HostOutput } from "./output.ts";
import type { SavedTable } from "./saved-table.ts";

export const USUAL_PORT = 4681;

function isRunning(id: number): boolean {
  try {
    return id > 0 && id !== process.pid && process.kill(id, 0);
  } catch (error) {
    // Another user's.
    return (error as NodeJS.ErrnoException).code === "EPERM";
  }
}

async function isInUse(address: string, port: number): Promise<boolean> {
  const server = createServer();
  try {
    await once(server.listen(port, address), "listening");
    await once(server.close(), "close");
    return false;
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "EADDRINUSE";
  }
}

/**
 * Throws a UsageError if the host that saved a table still has it. Its process and its port must both be there, since
 * either may have gone to another program. A table of release 1.0 does not say its address, so `likely` is tried too.
 */
export async function refuseLiveTable({ process: id, address, port }: SavedTable, likely: string): Promise<void> {
  if (!isRunning(id)) return;
  for (const each of address === undefined ? new Set([LOOPBACK, likely]) : [address]) {
    if (await isInUse(each, port))
      throw new UsageError(
        `this table is being hosted already, on port ${port}. Stop it there, or for a second table add --save and a file`,
      );
  }
}

/** On the port that the phones know, if it can be had. */
export function listen(
  host: string,
  asked: number | undefined,
  saved: SavedTable | undefined,
  output: HostOutput,
  otherwise: ServerOptions["otherwise"],
): Promise<RunningServer> {
  const pages = siteIn(builtSite(), { page: "phone.html" });
  const port = asked || (saved?.port ?? asked ?? USUAL_PORT);
  const warn = (why: string): void => {
    if (saved) output.warn(`port ${port} cannot be used: ${why}. Type \`seat\` and a name for each phone's new link.`);
  };
  return serveSite({ pages, otherwise, host, port, onPortRefused: asked ? undefined : warn });
}
