import { textColourOn } from "../../workshop/table.ts";

/** The variables that colour a thing. A scene may have come over a network, so anything but `#rrggbb` is dropped. */
export function paint(colour: string | undefined): Record<string, string> {
  return colour && /^#[\da-f]{6}$/i.test(colour) ? { "--tint": colour, "--on-tint": textColourOn(colour) } : {};
}

/** Asks for a symbol's plain glyph, where a phone would otherwise put a picture in colours of its own. */
export function glyph(symbol: string | undefined): string {
  return (symbol ?? "").replace(
    /(?!\p{Emoji_Presentation})\p{Extended_Pictographic}(?![\ufe0e\ufe0f\u200d])/gu,
    "$&\ufe0e",
  );
}
