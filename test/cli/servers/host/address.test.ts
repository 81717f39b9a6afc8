import { expect, test } from "vitest";
import { addressFor } from "../../../../cli/servers/host/address.ts";
import { isFromOwnPage } from "../../../../cli/servers/http/server.ts";

const card = (address, internal = false) => [{ address, family: address.includes(":") ? "IPv6" : "IPv4", internal }];
const LAPTOP = {
  lo: card("127.0.0.1", true),
  docker0: card("172.17.0.1"),
  "vEthernet (WSL)": card("192.168.64.1"),
  wlan0: [...card("fe80::1"), ...card("10.0.0.7")],
  eth0: card("203.0.113.5"),
};

test("without --lan the table is on loopback, whatever networks there are", () => {
  expect(addressFor({}, LAPTOP)).toEqual({ address: "127.0.0.1", others: [] });
  expect(() => addressFor({ address: "10.0.0.7" }, LAPTOP)).toThrow("add --lan");
});

test("--lan takes a real private network before a virtual one", () => {
  expect(addressFor({ lan: true }, LAPTOP)).toEqual({ address: "10.0.0.7", others: ["192.168.64.1", "172.17.0.1"] });
});

const made = (address, mac, netmask = "255.255.255.0") => [{ ...card(address)[0], mac, netmask }];
const REAL = made("10.0.0.7", "3c:58:c2:10:20:30");

test.each([
  ["Wi-Fi", "Ethernet 2", made("192.168.56.1", "0a:00:27:00:00:0b")],
  ["Wi-Fi", "Ethernet 2", card("192.168.56.1")],
  ["WLAN", "Ethernet 3", made("192.168.7.20", "d8:bb:c1:10:20:30")],
  ["wlp3s0", "enp0s1", made("192.168.7.20", "d8:bb:c1:10:20:30")],
  ["Ethernet", "Ethernet 2", made("192.168.56.2", "0a:00:27:00:00:0b")],
  ["Ethernet", "Local Area Connection* 10", made("192.168.137.1", "3e:58:c2:10:20:30")],
  ["Беспроводная сеть", "Ethernet 4", made("192.168.9.6", "00:ff:12:34:56:78")],
  ["en0", "Office", made("192.168.9.6", "00:00:00:00:00:00", "255.255.255.255")],
  ["vEthernet (External)", "vEthernet (Default Switch)", made("192.168.80.1", "00:15:5d:01:02:03")],
])("--lan takes %s before %s, whichever is listed first", (name, other, adapter) => {
  const expected = { address: "10.0.0.7", others: [adapter[0].address] };
  expect(addressFor({ lan: true }, { [other]: adapter, [name]: REAL })).toEqual(expected);
  expect(addressFor({ lan: true }, { [name]: REAL, [other]: adapter })).toEqual(expected);
});

test("a computer that is itself the hotspot, or is a virtual machine, still has an address", () => {
  expect(addressFor({ lan: true }, { eth0: REAL, wlan0: card("10.42.0.1") }).address).toBe("10.42.0.1");
  expect(addressFor({ lan: true }, { enp0s3: made("10.0.0.9", "08:00:27:01:02:03") }).address).toBe("10.0.0.9");
});

test("a public address is used only if it is named, and a named one must be this computer's", () => {
  const server = { lo: LAPTOP.lo, eth0: LAPTOP.eth0 };
  expect(() => addressFor({ lan: true }, server)).toThrow("on no local network");
  expect(addressFor({ lan: true, address: "203.0.113.5" }, server).address).toBe("203.0.113.5");
  expect(() => addressFor({ lan: true, address: "0.0.0.0" }, server)).toThrow("its addresses are 203.0.113.5");
});

test.each([
  ["10.0.0.7:4681", "http://10.0.0.7:4681", true],
  ["10.0.0.7:4681", "http://10.0.0.8:4681", false],
  ["localhost:4681", "http://localhost:4681", false],
  ["table.example:4681", "http://table.example:4681", false],
])("on a network, a request for %s from %s is let in: %s", (host, origin, isLetIn) => {
  const request = { method: "GET", headers: { host, origin }, socket: { localAddress: "10.0.0.7", localPort: 4681 } };
  expect(isFromOwnPage(request, "/table")).toBe(isLetIn);
});
