import { quickFixes, withFix } from "../../../../dsl/editor/quick-fixes.ts";
import { load } from "../../../../dsl/load.ts";
import { dedent, sourcesFrom } from "../../../support/games.ts";

/** Some steps as the whole of `play`, with further rules after them. */
export function playing(steps, more = "") {
  return `rule play:\n${dedent(steps).replace(/^(?=.)/gm, "  ")}${more && dedent(more)}`;
}

export function diagnosticsOf(parts) {
  return load(sourcesFrom(parts)).diagnostics;
}

export function messagesOf(parts) {
  return diagnosticsOf(parts).map(({ severity, message }) => `${severity}: ${message}`);
}

/** The same game, with the first or the second quick fix of its only message. */
export function mended(parts, which) {
  const [found] = diagnosticsOf(parts);
  const rules = dedent(parts.rules);
  return { ...parts, rules: withFix(rules, quickFixes(found, rules)[which]) };
}
