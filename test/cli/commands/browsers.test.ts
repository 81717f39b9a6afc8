import { chmodSync, existsSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { findChromiums } from "../../../cli/commands/print/find-chromium.ts";
import { folderWith } from "../../support/command.ts";

const failing = (...lines) => `#!/bin/sh\n${lines.map((line) => `echo '${line}' >&2`).join("\n")}\nexit 1\n`;

/** Answers on the DevTools pipe, with its own name for every PDF and picture, until it has made `most` of them. */
const working = (name, most = Infinity) => `#!${process.execPath}
  const fs = require("node:fs");
  fs.writeFileSync("${name}.flags", process.argv.join("\\n"));
  let made = 0;
  new (require("node:net").Socket)({ fd: 3 }).on("data", (chunk) => {
    for (unread += chunk; unread.includes("\\0"); unread = unread.slice(unread.indexOf("\\0") + 1)) {
      const { id, method } = JSON.parse(unread.split("\\0")[0]);
      if (method === "Browser.close" || (/PDF|Screenshot/.test(method) && ++made > ${most})) process.exit(3);
      fs.writeSync(4, JSON.stringify({ id, result: { data: btoa("${name}") } }) + "\\0");
    }
  });
  let unread = "";`;

/** Prints a game on a computer whose PATH has these programs and no others. */
function printWith(programs: Record<string, string>) {
  const made = folderWith();
  for (const [name, text] of Object.entries(programs)) {
    made.write(`bin/${name}`, text);
    chmodSync(join(made.folder, "bin", name), 0o755);
  }
  const env = { PATH: join(made.folder, "bin"), HOUSERULES_CHROMIUM: "" };
  const { status, json } = made.run("print kuhn-poker --out kit --json", [], env);
  expect(status).toBe(0);
  return { ...made, ...json() };
}

describe.skipIf(process.platform !== "linux")("print", () => {
  const NEEDS_SNAP = failing("", "This command needs the chromium snap.", "Run: snap install chromium");

  test("passes over browsers that do not start", () => {
    const { notes, read } = printWith({
      chromium: "#!/no/such/interpreter\n",
      "chromium-browser": NEEDS_SNAP,
      "google-chrome": "#!/bin/sh\nprintf 'not JSON\\000' >&4\nread -r line <&3\n",
      "microsoft-edge": working("edge"),
    });
    expect([notes, read("kit/cards.pdf")]).toEqual([[], "edge"]);
  });

  test("lets the next browser go on where one has crashed", () => {
    const { notes, files, read } = printWith({ chromium: working("first", 1), "google-chrome": working("second") });
    const [first, ...others] = files.filter((file) => /pdf$|png$/.test(file)).map(read);
    expect([notes, first, new Set(others)]).toEqual([[], "first", new Set(["second"])]);
    expect(files).toEqual([...new Set(files)]);
  });

  test("gives each browser's own complaint if none works, and still writes the HTML", () => {
    const { notes, folder } = printWith({
      "chromium-browser": NEEDS_SNAP,
      "google-chrome": failing("[1:1:ERROR:bus.cc] No bus", "[1:1:FATAL:zygote.cc] No sandbox", "#0 0x1", "#1 0x2"),
    });
    expect(notes[0].split("\n").slice(0, 2)).toEqual([
      expect.stringMatching(
        /chromium-browser .*status 1.*"This command needs the chromium snap. Run: snap install chromium"/,
      ),
      expect.stringMatching(/google-chrome .*status 1, and said "No sandbox"/),
    ]);
    expect(existsSync(join(folder, "kit/cards.html"))).toBe(true);
  });

  test("tells a browser not to start itself afresh, nor to ask for a password", () => {
    const { read } = printWith({ chromium: working("only") });
    expect(read("only.flags").split("\n")).toEqual(
      expect.arrayContaining([
        "--do-not-de-elevate",
        "--edge-skip-compat-layer-relaunch",
        "--use-mock-keychain",
        "--password-store=basic",
      ]),
    );
  });

  test("tries a browser with two names once, and one that is named alone", () => {
    const { folder } = folderWith({ chromium: "", "microsoft-edge": "" });
    symlinkSync("chromium", join(folder, "chromium-browser"));
    const [chromium, edge] = [join(folder, "chromium"), join(folder, "microsoft-edge")];
    expect(findChromiums({ PATH: folder })).toEqual([chromium, edge]);
    expect(findChromiums({ PATH: folder, HOUSERULES_CHROMIUM: edge })).toEqual([edge]);
  });
});
