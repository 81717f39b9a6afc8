const LANGUAGE = /^[a-z]{2,3}(?:-[A-Za-z0-9]+)*$/;
const FORMULAS_BY_NAME = ["params", "metrics", "labels", "invariants"];

/** Whether the value at the end of these keys is words for people, and so no formula. */
export function holdsProse(keys: readonly string[]): boolean {
  const [section = "", last = ""] = [keys[0], keys.at(-1)];
  if (section === "texts" || section === "by") return true;
  if (section === "sets") return keys.length > 2 && !["remove", "before", "after", "add"].includes(last);
  const isText = (key = ""): boolean => key === "name" || key === "about" || (key === "title" && section === "kit");
  return !FORMULAS_BY_NAME.includes(section) && (isText(last) || (LANGUAGE.test(last) && isText(keys.at(-2))));
}

/**
 * Whether what YAML takes for a comment after a text may be more of it, as in `Score the # of cards`.
 * A comment is set off by two spaces, or follows the end of a sentence.
 */
export function mayGoOn(text: string, rest: string): boolean {
  return /^ #\d/.test(rest) || (/^\s#/.test(rest) && !/[.!?。…]$/.test(text));
}
