import type { Offer, Question } from "./model.ts";
import type { OptionMatcher } from "./option-matcher.ts";
import type { Pieces } from "./pieces.ts";

/** Up to this many options get buttons as well, if their labels say more than their things on the table do. */
const MOST_SPELT_OUT = 5;

function pieceFor({ choice, values }: OptionMatcher, pieces: Pieces, option: string): Offer["piece"] {
  const { type, blind } = choice;
  if (!values.has(option)) return undefined;
  if (blind) {
    const [deck, another] = pieces.game.kinds.filter(({ is }) => is === "cards");
    return deck && !another ? pieces.card(deck) : { is: "card", back: { text: "" }, marks: [] };
  }
  const member = type.is === "item" ? type.kind.byId.get(option.replace(/#\d+$/, "")) : undefined;
  if (!member) return undefined;
  return member.kind.is === "cards" ? pieces.card(member.kind, member.id) : pieces.member(member);
}

/** To be called once the table is drawn, when it is known which options have a thing there. */
export function questionOf(asking: OptionMatcher, pieces: Pieces): Question {
  const { decision, choice, values, placed } = asking;
  const isPrinted = choice.type.is === "item" && pieces.game.hints.faces.has(choice.type.kind);
  const saysMore = !isPrinted && (choice.label?.holes.length ?? 0) > 1 && values.size <= MOST_SPELT_OUT;
  const offers = decision.options.map(({ id, label }): Offer => {
    const piece = pieceFor(asking, pieces, id);
    // A cube is too small for a finger.
    const isSmall = piece?.is === "token" && piece.shape === "cube";
    return { option: id, label, isListed: !placed.has(id) || saysMore || isSmall, ...(piece && { piece }) };
  });
  return { seat: decision.seat, choice: decision.choice, prompt: decision.prompt, offers };
}
