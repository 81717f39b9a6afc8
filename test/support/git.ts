import { execFileSync } from "node:child_process";
import { needGit } from "./needs.ts";

const SETTINGS = [
  "user.name=A designer",
  "user.email=designer@example.test",
  "commit.gpgsign=false",
  "core.autocrlf=false",
].flatMap((setting) => ["-c", setting]);

/** Runs git in a folder, and gives what it prints. */
export function gitIn(folder: string) {
  needGit();
  return (...words: string[]) => execFileSync("git", [...SETTINGS, ...words], { cwd: folder, encoding: "utf8" });
}

/** Commits all that is in a folder, which is made a repository if it is none. */
export function commitAll(folder: string, subject: string) {
  const git = gitIn(folder);
  git("init", "-q");
  git("add", "-A");
  git("commit", "-qm", subject);
}
