import { homedir } from "node:os";
import { delimiter, join } from "node:path";
import { UsageError } from "../../dsl/diagnostic.ts";
import { kindOfPath } from "../disk.ts";

const ON_PATH = [
  "chromium",
  "chromium-browser",
  "google-chrome",
  "google-chrome-stable",
  "microsoft-edge",
  "chrome.exe",
  "msedge.exe",
];
const ON_MACOS = ["Google Chrome", "Chromium", "Microsoft Edge", "Brave Browser"];
const ON_WINDOWS = [
  "Google/Chrome/Application/chrome.exe",
  "Chromium/Application/chrome.exe",
  "Microsoft/Edge/Application/msedge.exe",
];

/** The browser that HOUSERULES_CHROMIUM names, or else one on PATH or where macOS and Windows put it. */
export function findChromium(env: NodeJS.ProcessEnv = process.env): string | undefined {
  const { HOUSERULES_CHROMIUM: named, PATH = "" } = env;
  if (named && kindOfPath(named) !== "file")
    throw new UsageError(`HOUSERULES_CHROMIUM names ${named}, which is not a program`);
  const programs = [env.PROGRAMFILES, env["PROGRAMFILES(X86)"], env.LOCALAPPDATA].filter(
    (folder) => folder !== undefined,
  );
  const applications = ["/Applications", join(homedir(), "Applications")];
  const places = [
    ...ON_PATH.flatMap((name) =>
      PATH.split(delimiter)
        .filter(Boolean)
        .map((folder) => join(folder, name)),
    ),
    ...ON_MACOS.flatMap((name) => applications.map((folder) => join(folder, `${name}.app/Contents/MacOS/${name}`))),
    ...ON_WINDOWS.flatMap((path) => programs.map((folder) => join(folder, path))),
  ];
  return named || places.find((path) => kindOfPath(path) === "file");
}
