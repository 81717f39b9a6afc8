import type { Domain } from "../../model/game.ts";
import type { Local } from "../../model/program.ts";
import { listOf, NUMBER, orNone, TRUTH, type Type, typeOfDomain, UNKNOWN } from "../../model/types.ts";
import type { Name } from "../../source/spans.ts";
import { nearest, spellingHint } from "../../source/wording.ts";
import type { Parameter, TypeName } from "../../syntax/tree.ts";
import type { Checker } from "./checker.ts";

function domainNames(checker: Checker): string[] {
  return ["player", ...checker.kinds.keys(), ...checker.ranges.keys()];
}

export function isDomainName(checker: Checker, name: string): boolean {
  return name === "player" || checker.kinds.has(name) || checker.ranges.has(name);
}

export function findDomain(checker: Checker, name: string): Domain | undefined {
  if (name === "player") return { is: "players" };
  const kind = checker.kinds.get(name);
  if (kind) return { is: "kind", kind };
  const range = checker.ranges.get(name)?.get();
  return range && { is: "range", range };
}

export function domainNamed(checker: Checker, name: Name, otherwise?: string): Domain | undefined {
  if (!isDomainName(checker, name.text)) {
    checker.noSuch(name, "set, table or kind of card", domainNames(checker), otherwise);
    // After `for each plyer`, the mentions of `player` are right.
    checker.problems.skipped(nearest(name.text, domainNames(checker)) ?? "");
  }
  return findDomain(checker, name.text);
}

const OTHER_WORDS: Record<string, string> = { int: "number", integer: "number", bool: "truth", boolean: "truth" };

export function typeNamed(checker: Checker, { name, wrapper }: TypeName): Type {
  const plain = name.text === "number" ? NUMBER : name.text === "truth" ? TRUTH : undefined;
  const domain = plain ? undefined : findDomain(checker, name.text);
  if (!plain && !isDomainName(checker, name.text)) {
    checker.unknown(name, `there is no type called \`${name.text}\``, () =>
      Object.hasOwn(OTHER_WORDS, name.text)
        ? `write \`${OTHER_WORDS[name.text]}\``
        : spellingHint(name.text, ["number", "truth", ...domainNames(checker)]),
    );
  }
  const type = plain ?? (domain ? typeOfDomain(domain) : UNKNOWN);
  return wrapper === "list of" ? listOf(type) : wrapper === "optional" ? orNone(type) : type;
}

/** A parameter has the type it is given, or the one it is named after. Otherwise it joins `untyped`, for a call to settle. */
export function declareParameters(checker: Checker, parameters: readonly Parameter[], untyped: Set<Local>): Local[] {
  return parameters.map(({ name, type }, index) => {
    if (parameters.findIndex((other) => other.name.text === name.text) < index) {
      checker.problems.error(name.span, `\`${name.text}\` is named twice here`, "give each its own name");
    }
    const written = type ?? (isDomainName(checker, name.text) ? { name } : undefined);
    const local: Local = { id: name.text, span: name.span, type: written ? typeNamed(checker, written) : UNKNOWN };
    if (!written) untyped.add(local);
    return local;
  });
}
