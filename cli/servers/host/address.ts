import type { NetworkInterfaceInfo } from "node:os";
import { inWords, UsageError } from "../../../dsl/source.ts";
import { LOOPBACK } from "../http/server.ts";

/** Home routers use the first most, and containers the last. */
const PRIVATE = [/^192\.168\./, /^10\./, /^172\.(?:1[6-9]|2\d|3[01])\./];
const WIRELESS = /^wl|wi-?fi|wlan|wireless/i;
const VIRTUAL_NAME =
  /^(?:docker|podman|cni|lx[cd]|br-|bridge|veth|feth|virbr|vbox|vnic|vmnet|vmware|u?tun|tap|wg|zt|ppp)|virtual|vpn|wireguard|zerotier|tailscale|hamachi|bluetooth/i;
/**
 * Windows calls an adapter `Ethernet 2` whoever made it, so only the start of its hardware address tells:
 * VirtualBox's two, VMware's two, Hyper-V's, Parallels', OpenVPN's, and none at all for a tunnel.
 */
const VIRTUAL_MAC = /^(?:0[8a]:00:27|00:50:56|00:0c:29|00:15:5d|00:1c:42|00:ff|00:00:00:00:00:00)/i;

/** The lower, the likelier that phones are on this adapter's network. Its own Wi-Fi is surest. */
function doubtOf(name: string, { address, mac, netmask }: NetworkInterfaceInfo): number {
  const isVirtual = VIRTUAL_NAME.test(name) || VIRTUAL_MAC.test(mac) || netmask === "255.255.255.255";
  if (!isVirtual && WIRELESS.test(name)) return 0;
  // On a real network the first address is the router's. A computer has it on a network of its own making.
  return 1 + Number(isVirtual) + Number(address.endsWith(".1"));
}

/**
 * The one address to listen on, and the others that phones might reach. `--lan` alone never picks an address that is
 * open to the internet.
 */
export function addressFor(
  { lan, address }: { lan?: boolean; address?: string },
  interfaces: NodeJS.Dict<NetworkInterfaceInfo[]>,
): { address: string; others: string[] } {
  if (!lan && address !== undefined) throw new UsageError("--address opens the table to the network: add --lan");
  if (!lan) return { address: LOOPBACK, others: [] };
  const all = Object.entries(interfaces).flatMap(([name, each = []]) =>
    each
      .filter(({ family, internal }) => family === "IPv4" && !internal)
      .map((adapter) => ({
        own: adapter.address,
        range: PRIVATE.findIndex((range) => range.test(adapter.address)),
        doubt: doubtOf(name, adapter),
      })),
  );
  const owned = all.map(({ own }) => own);
  const choices = owned.length > 0 ? `its addresses are ${inWords(owned, "and")}` : "it is on no network";
  if (address !== undefined && !owned.includes(address))
    throw new UsageError(`${address} is not an address of this computer on a network: ${choices}`);
  if (address !== undefined) return { address, others: [] };
  const [best, ...others] = all
    .filter(({ range }) => range >= 0)
    .sort((a, b) => a.doubt - b.doubt || a.range - b.range)
    .map(({ own }) => own);
  if (best !== undefined) return { address: best, others };
  const fix = owned.length > 0 ? `, or name one with --address: ${choices}` : "";
  throw new UsageError(`this computer is on no local network: join the Wi-Fi that the phones are on${fix}`);
}
