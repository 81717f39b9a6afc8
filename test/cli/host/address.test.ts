import { expect, test } from "vitest";
import { addressFor } from "../../../cli/host/address.ts";
import { isFromOwnPage } from "../../../cli/serve/guarded.ts";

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
