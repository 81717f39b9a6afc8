import { expect, onTestFinished, test } from "vitest";
import { serveSite } from "../../../../cli/servers/http/server.ts";

async function serve(options) {
  const { server, port } = await serveSite({ pages: new Map(), ...options });
  onTestFinished(() => void server.close());
  return port;
}

test("a port that was asked for and is taken is refused, with the fix", async () => {
  const port = await serve({ port: 0 });
  await expect(serve({ port })).rejects.toThrow(
    `port ${port} cannot be used: another program has it. Give another --port`,
  );
});

test("a usual port that is taken gives way to another, and says why", async () => {
  const [port, whys] = [await serve({ port: 0 }), []];
  expect([0, port]).not.toContain(await serve({ port, onPortRefused: (why) => whys.push(why) }));
  expect(whys).toEqual(["another program has it"]);
});
