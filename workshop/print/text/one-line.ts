/** A line that goes on from the one before, or that the next goes on from. */
const [GOES_ON, BREAKS_OFF] = [/^\s*(?:and|or|where|else(?! if.*:|:))\b/, /(?:[,+*/-]|\b(?:and|or))$/];

/** Written steps on one line, with semicolons between them, and brackets where they were indented. */
export function onOneLine(written: string): string {
  const depths: number[] = [];
  let text = "";
  for (const line of written.split("\n").filter((each) => /^\s*[^\s#]/.test(each))) {
    const depth = line.search(/\S/);
    for (; depth <= (depths.at(-1) ?? -1); depths.pop()) text += ")";
    if (text !== "" && !text.endsWith("(")) text += GOES_ON.test(line) || BREAKS_OFF.test(text) ? " " : "; ";
    text += line.trim();
    if (text.endsWith(":")) {
      depths.push(depth);
      text += " (";
    }
  }
  return text + ")".repeat(depths.length);
}
