import { execFileSync } from "node:child_process";

/** Commits all that is in a folder, which is made a repository if it is none. */
export function commitAll(folder: string, subject: string) {
  const settings = [
    "user.name=A designer",
    "user.email=designer@example.test",
    "commit.gpgsign=false",
    "core.autocrlf=false",
  ];
  const git = (...words) => execFileSync("git", ["-C", folder, ...settings.flatMap((each) => ["-c", each]), ...words]);
  git("init", "-q");
  git("add", "-A");
  git("commit", "-qm", subject);
}
