import { homedir } from "node:os";
import { delimiter, join } from "node:path";
import { UsageError } from "../../../dsl/source.ts";
import { kindOfPath } from "../../files/disk.ts";
import { realPath } from "../../files/paths.ts";

const ON_PATH = [
  "chromium",
  "chromium-browser",
  "google-chrome",
  "google-chrome-stable",
  "microsoft-edge",
  "microsoft-edge-stable",
  "brave-browser",
  "chrome.exe",
  "msedge.exe",
];
const ON_MACOS = ["Google Chrome", "Chromium", "Microsoft Edge", "Brave Browser"];
const ON_WINDOWS = [
  "Google/Chrome/Application/chrome.exe",
  "Chromium/Application/chrome.exe",
  "Microsoft/Edge/Application/msedge.exe",
  "BraveSoftware/Brave-Browser/Application/brave.exe",
];

/**
 * The browsers to try, in order: only the one that HOUSERULES_CHROMIUM names, or else all that are on PATH or where
 * macOS and Windows put them. Any may fail to start: Ubuntu's `chromium-browser` is a script that needs a snap.
 */
export function findChromiums(env: NodeJS.ProcessEnv = process.env): string[] {
  const { HOUSERULES_CHROMIUM: named, PATH = "" } = env;
  if (named && kindOfPath(named) !== "file")
    throw new UsageError(`HOUSERULES_CHROMIUM names ${named}, which is not a program`);
  if (named) return [named];
  const programs = [env.PROGRAMFILES, env["PROGRAMFILES(X86)"], env.LOCALAPPDATA].filter(
    (folder) => folder !== undefined,
  );
  const applications = ["/Applications", join(homedir(), "Applications")];
  const found = [
    ...ON_PATH.flatMap((name) =>
      PATH.split(delimiter)
        .filter(Boolean)
        .map((folder) => join(folder, name)),
    ),
    ...ON_MACOS.flatMap((name) => applications.map((folder) => join(folder, `${name}.app/Contents/MacOS/${name}`))),
    ...ON_WINDOWS.flatMap((path) => programs.map((folder) => join(folder, path))),
  ].filter((path) => kindOfPath(path) === "file");
  return found.filter((path, at) => !found.slice(0, at).some((earlier) => realPath(earlier) === realPath(path)));
}
