import { execFileSync } from "node:child_process";
import { parseArgs } from "node:util";
import type { Audit } from "../../workshop/lab.ts";
import { PLANTED } from "../fixtures/flawed/planted.ts";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { bots: { type: "string", default: "panel" }, seed: { type: "string", default: "0" } },
});

function audited(game: string, variant?: string): Audit["findings"] {
  const folder = `test/fixtures/flawed/${game}`;
  const flags = [
    "--bots",
    values.bots,
    "--seed",
    values.seed,
    ...(variant ? ["--variant", `${folder}/${variant}`] : []),
  ];
  const printed = execFileSync(process.execPath, ["dist/houserules.js", "audit", folder, ...flags, "--json"], {
    encoding: "utf8",
    maxBuffer: Infinity,
  });
  return (JSON.parse(printed) as Audit).findings;
}

function tell(title: string, isRight: boolean, findings: Audit["findings"]): void {
  if (!isRight) process.exitCode = 1;
  console.log(`${isRight ? "ok    " : "WRONG "} ${title}`);
  for (const { check, message } of findings) console.log(`         ${check}: ${message}`);
}

const checks = new Set(PLANTED.map(({ check }) => check));
const games = positionals.length > 0 ? positionals : new Set(PLANTED.map(({ game }) => game));
for (const game of games) {
  const sound = audited(game);
  const isClear = !sound.some(({ check }) => checks.has(check));
  tell(`${game}, the sound game, raises ${isClear ? "none" : "some"} of the planted flaws`, isClear, sound);
  for (const { variant, check, subject } of PLANTED.filter((flaw) => flaw.game === game)) {
    const found = audited(game, variant);
    const isNamed = found.some(
      (each) => each.check === check && (!subject || each.subject.split(" ").includes(subject)),
    );
    tell(`${game} with ${variant}: \`${check}\` is ${isNamed ? "found" : "missed"}`, isNamed, found);
  }
}
