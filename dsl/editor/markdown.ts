import type { Help } from "./symbols.ts";

function code(text: string): string {
  return `\`${text.replaceAll("`", "'").replace(/\s+/g, " ").trim() || " "}\``;
}

/** Only backticks keep their meaning, so that a designer's text can never become a link, a picture or HTML. */
function prose(text: string): string {
  return text
    .split(/`([^`]+)`/)
    .map((part, index) => (index % 2 === 1 ? code(part) : part.replace(/\s+/g, " ").replace(/[!-/:-@[-`{-~]/g, "\\$&")))
    .join("");
}

/** Help as editors want it. */
export function asMarkdown({ heading, about, facts = [] }: Partial<Help>): string {
  const list = facts.map(([key, value]) => `- ${prose(key)}: ${code(value)}`).join("\n");
  return [heading && `**${code(heading)}**`, about && prose(about), list].filter(Boolean).join("\n\n");
}
