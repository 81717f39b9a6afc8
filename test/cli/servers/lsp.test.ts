import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, it, onTestFinished } from "vitest";
import { createMessageConnection, StreamMessageReader, StreamMessageWriter } from "vscode-languageserver/node";
import { COMMAND, folderWith } from "../../support/command.ts";

const FILES = {
  "coins/game.yaml": `
    format: 1
    players: 2
    include: [rules/play.rules]
    variables:
      coins: { per: player, start: 0, about: What a player has saved. }
    outcomes:
      over: { when: true }`,
  "coins/rules/play.rules": `
    rule play:
      for each player:
        earn(player)
    rule earn(player):
      player.coins += 1`,
  "coins/variants/bonus.yaml": "name: Bonus",
  "coins/stray.rules": "rule unused:\n  stop",
  "workflow.yaml": "on: push",
};

const range = (line, from, to) => ({ start: { line, character: from }, end: { line, character: to } });

it("an editor gets problems, fixes, completions, help and definitions for its unsaved text", async () => {
  const { folder, read } = folderWith(FILES);
  const server = spawn(process.execPath, [COMMAND, "lsp", "--stdio"]);
  const client = createMessageConnection(new StreamMessageReader(server.stdout), new StreamMessageWriter(server.stdin));
  onTestFinished(() => void server.kill());
  const published = new Map();
  client.onNotification(
    "textDocument/publishDiagnostics",
    ({ uri, diagnostics }) => void published.set(uri, diagnostics),
  );
  client.listen();

  const uriOf = (path) => pathToFileURL(join(folder, path)).href;
  const problems = (path) => expect.poll(() => published.get(uriOf(path)), { timeout: 60_000 });
  const open = (path, text = read(path)) =>
    client.sendNotification("textDocument/didOpen", {
      textDocument: { uri: uriOf(path), languageId: "houserules", version: 1, text },
    });
  const ask = (method, path, more = {}) =>
    client.sendRequest(`textDocument/${method}`, { textDocument: { uri: uriOf(path) }, ...more });

  const { capabilities } = await client.sendRequest("initialize", { processId: null, rootUri: null, capabilities: {} });
  await client.sendNotification("initialized", {});

  // The variant is checked over its game, though neither says so and only the variant is open.
  const variant = "coins/variants/bonus.yaml";
  await open(variant, "rules: |\n  after earn(player):\n    player.coisn += 1\n");
  await problems(variant).toMatchObject([
    { range: range(2, 11, 16), severity: 1, message: "a player has no `coisn`\ndid you mean `coins`?" },
  ]);
  const [fix] = await ask("codeAction", variant, { range: range(2, 12, 12), context: { diagnostics: [] } });
  const [edit] = fix.edit.changes[uriOf(variant)];
  expect(edit).toEqual({ range: range(2, 11, 16), newText: "coins" });
  await client.sendNotification("textDocument/didChange", {
    textDocument: { uri: uriOf(variant), version: 2 },
    contentChanges: [{ range: edit.range, text: edit.newText }],
  });
  await problems(variant).toEqual([]);

  const at = (line, character) => ({ position: { line, character } });
  expect(await ask("completion", variant, at(2, 11))).toMatchObject([
    { label: "coins", textEdit: { newText: "coins" } },
  ]);
  expect((await ask("hover", variant, at(2, 12))).contents.value).toContain("What a player has saved");
  const play = "coins/rules/play.rules";
  expect(await ask("definition", variant, at(1, 9))).toEqual({ uri: uriOf(play), range: range(3, 5, 9) });
  const { data } = await ask("semanticTokens/full", variant);
  expect(data.slice(5, 9)).toEqual([1, 2, 5, capabilities.semanticTokensProvider.legend.tokenTypes.indexOf("keyword")]);

  // An unsaved change to the game breaks the variant, until it is thrown away.
  await open(play, read(play).replaceAll("earn", "receive"));
  await problems(variant).toMatchObject([{ range: range(1, 8, 12) }]);
  await client.sendNotification("textDocument/didClose", { textDocument: { uri: uriOf(play) } });
  await problems(variant).toEqual([]);

  await open("workflow.yaml");
  await problems("workflow.yaml").toEqual([]);
  expect(await ask("completion", "workflow.yaml", at(0, 0))).toBeNull();
  await open("coins/stray.rules");
  await problems("coins/stray.rules").toMatchObject([
    { severity: 2, message: expect.stringContaining("no game includes") },
  ]);

  await client.sendRequest("shutdown");
  const exited = once(server, "exit");
  await client.sendNotification("exit");
  expect((await exited)[0]).toBe(0);
  client.dispose();
});
