import { CARD_SIZES, type CardDesign, type CardSize, type CardTemplate } from "../../../dsl/model.ts";
import type { CardFormat } from "./items.ts";

function held(template: CardTemplate, { width, height }: CardSize): CardFormat {
  if (template !== "landscape") return { template, width, height };
  return { template, width: Math.max(width, height), height: Math.min(width, height) };
}

export function formatOf(design: CardDesign | undefined, hasPictures: boolean): CardFormat {
  const { template = hasPictures ? "art" : "text", size } = design ?? {};
  return held(template, size ?? (template === "tile" ? CARD_SIZES.square : CARD_SIZES.poker));
}

/** The same card in another size. A square tile stays square, so that it can still be laid any way round. */
export function resized({ template, width, height }: CardFormat, size: CardSize): CardFormat {
  const side = Math.min(size.width, size.height);
  return held(template, template === "tile" && width === height ? { width: side, height: side } : size);
}
