import { UsageError } from "../../dsl/diagnostic.ts";
import { inWords } from "../../dsl/wording.ts";
import { LOOPBACK } from "../serve/guarded.ts";

/** As `os.networkInterfaces` gives them. */
type Interfaces = Record<string, { address: string; family: string; internal: boolean }[] | undefined>;

/** Home routers use the first most, and containers the last. */
const PRIVATE = [/^192\.168\./, /^10\./, /^172\.(?:1[6-9]|2\d|3[01])\./];
const VIRTUAL = /^(?:docker|br-|bridge|veth|virbr|vbox|virtualbox|vmnet|vmware|u?tun|tap|wg|zt|tailscale|ppp)/i;

/**
 * The one address to listen on, and the others that phones might reach. `--lan` alone never picks an address that is
 * open to the internet.
 */
export function addressFor(
  { lan, address }: { lan?: boolean; address?: string },
  interfaces: Interfaces,
): { address: string; others: string[] } {
  if (!lan && address !== undefined) throw new UsageError("--address opens the table to the network: add --lan");
  if (!lan) return { address: LOOPBACK, others: [] };
  const all = Object.entries(interfaces).flatMap(([name, each = []]) =>
    each.flatMap(({ address: own, family, internal }) =>
      family === "IPv4" && !internal
        ? [{ own, range: PRIVATE.findIndex((range) => range.test(own)), isVirtual: VIRTUAL.test(name) }]
        : [],
    ),
  );
  const owned = all.map(({ own }) => own);
  const choices = owned.length > 0 ? `its addresses are ${inWords(owned, "and")}` : "it is on no network";
  if (address !== undefined && !owned.includes(address))
    throw new UsageError(`${address} is not an address of this computer on a network: ${choices}`);
  if (address !== undefined) return { address, others: [] };
  const [best, ...others] = all
    .filter(({ range }) => range >= 0)
    .sort((a, b) => Number(a.isVirtual) - Number(b.isVirtual) || a.range - b.range)
    .map(({ own }) => own);
  if (best !== undefined) return { address: best, others };
  const fix = owned.length > 0 ? `, or name one with --address: ${choices}` : "";
  throw new UsageError(`this computer is on no local network: join the Wi-Fi that the phones are on${fix}`);
}
