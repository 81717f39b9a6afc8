import { spawn } from "node:child_process";
import { join } from "node:path";
import type { Command } from "commander";
import { printable, UsageError } from "../../dsl/source.ts";
import { kindOfPath } from "../files/disk.ts";
import { refuseInstalledPackage } from "../files/installed.ts";
import { bundledGames } from "../files/locate.ts";
import { slashed } from "../files/paths.ts";
import { builtSite } from "../servers/http/site.ts";
import { ServedFolder } from "../servers/playground/served-folder.ts";
import { servePlayground } from "../servers/playground/server.ts";
import { print, printJson, printNotice } from "../terminal/output.ts";
import { examples, JSON_OPTION, wholeNumber } from "./common/options.ts";

interface Options {
  port?: number;
  open: boolean;
  json?: boolean;
}

/** A browser keeps drafts by address, so the address should be the same from one day to the next. */
const USUAL_PORT = 4680;

function folderAt(path: string): ServedFolder {
  const kind = kindOfPath(path);
  if (kind === "file") throw new UsageError(`${path} is a file: name the folder that it is in`);
  if (!kind) {
    const advice = bundledGames().includes(path)
      ? "the bundled games are in the page's picker, so leave the folder out, or name an empty one for your house rules"
      : "make it first, or start a game in it with `houserules new`";
    throw new UsageError(`there is no folder called ${path}: ${advice}`);
  }
  refuseInstalledPackage(join(path, "game.yaml"));
  const folder = new ServedFolder(path);
  for (const line of folder.list()?.leftOut ?? []) printNotice(line);
  return folder;
}

function warnOfOtherPort(why: string): void {
  printNotice(`Port ${USUAL_PORT} cannot be used: ${why}. Drafts that a browser keeps for it will not show.`);
}

/** The address is printed too, so it does not matter if there is no browser to open. */
function openBrowser(address: string): void {
  const openers: Partial<Record<NodeJS.Platform, string>> = { darwin: "open", win32: "explorer" };
  spawn(openers[process.platform] ?? "xdg-open", [address], { stdio: "ignore", detached: true })
    .on("error", () => undefined)
    .unref();
}

async function playground(path: string | undefined, { port, open, json }: Options): Promise<void> {
  const folder = path === undefined ? undefined : folderAt(path);
  const onPortRefused = port === undefined ? warnOfOtherPort : undefined;
  const { address } = await servePlayground({ site: builtSite(), folder, port: port ?? USUAL_PORT, onPortRefused });
  if (json) return printJson({ address, folder: folder ? slashed(folder.root) : null });
  print(`The playground is at ${address}`);
  print(
    folder
      ? `Edits are saved in ${printable(slashed(folder.root))}`
      : "Edits are kept in the browser. Name a folder to save them as files.",
  );
  print("Press Ctrl-C to stop.");
  if (open && process.stdout.isTTY && process.stdin.isTTY) openBrowser(address);
}

export function addPlayground(program: Command): void {
  program
    .command("playground")
    .argument("[folder]", "a game, a folder of games, or a folder for your house rules; edits are saved into it")
    .description("edit a game in the browser, and watch it and its balance change")
    .option(
      "--port <n>",
      `the port on this computer; ${USUAL_PORT} if it is free, and 0 for any`,
      wholeNumber(0, 65_535),
    )
    .option("--no-open", "do not open a browser")
    .option(...JSON_OPTION)
    .addHelpText(...examples("playground", "playground my-game"))
    .action(playground);
}
