import {
  type CheckedGame,
  Constants,
  elementOf,
  formOf,
  isMark,
  type Kind,
  type Member,
  type Type,
  type Variable,
  type Zone,
} from "../../../dsl/model.ts";
import { capitalised } from "../../../dsl/source.ts";
import type { Json, Speaker } from "../../../interpreter/view.ts";
import { Faces } from "./faces.ts";
import { backOf, firstOf, seatLook } from "./looks.ts";
import type { Card, Label, Pile, Thing, Token } from "./model.ts";
import { type SeenPile, valueAtIndexes, valueLabel } from "./readings.ts";

/** With no hint, a pile of more cards than this is squared up, unless it is somebody's hand. */
const MOST_FANNED = 7;

function isBlankValue(json: Json | undefined): boolean {
  return json === undefined || json === null || json === false || (Array.isArray(json) && json.length === 0);
}

/** Turns the single values and piles of a view into things. */
export class Pieces {
  readonly constants: Constants;
  readonly faces: Faces;

  constructor(
    readonly game: CheckedGame,
    players: number,
    readonly speaker: Speaker,
    /** As in `SceneOptions`. */
    readonly isPlain: boolean,
  ) {
    this.constants = new Constants(players);
    this.faces = new Faces(game, this.constants, speaker);
  }

  title(stored: Variable | Zone): Label {
    return { text: capitalised(this.speaker.localised(stored.name)), ...firstOf(this.game.hints.looks.get(stored)) };
  }

  player(seat: number): Label {
    return { text: this.speaker.player(seat), ...seatLook(this.game, seat) };
  }

  member(member: Member): Token {
    const form = this.game.hints.kinds.get(member.kind.id)?.as;
    const shape = form === "cubes" ? "cube" : form === "meeples" ? "meeple" : "tag";
    return { is: "token", shape, ...this.faces.label(member) };
  }

  token(type: Type, json: Json): Token {
    const member = type.is === "item" && typeof json === "string" ? type.kind.byId.get(json) : undefined;
    if (member) return this.member(member);
    if (type.is === "player" && typeof json === "number") return { is: "token", shape: "pawn", ...this.player(json) };
    return { is: "token", shape: "tag", text: valueLabel(this.speaker, type, json) };
  }

  card(kind: Kind, id?: Json, marks?: Json): Card {
    const member = typeof id === "string" ? kind.byId.get(id) : undefined;
    return {
      is: "card",
      ...(member && { face: this.faces.face(member) }),
      back: { text: this.speaker.noun(this.game, kind.id), ...backOf(this.game, kind) },
      marks: this.game.variables.filter(isMark).flatMap((mark) => {
        const json = valueAtIndexes(marks, [mark.id]) ?? null;
        if (isBlankValue(json) || formOf(this.game, mark) === "nothing") return [];
        return { name: this.title(mark).text, ...(json !== true && { value: this.token(mark.type, json) }) };
      }),
    };
  }

  pile(zone: Zone, { cards, somewhere }: SeenPile, mustFan: boolean): Pile {
    const form = formOf(this.game, zone);
    const isDeck = zone.seenBy === "nobody" && (zone.per.length === 0 || zone.start !== undefined);
    const isUsuallyFanned = zone.seenBy === "owner" || (!isDeck && cards.length <= MOST_FANNED);
    const isFanned = mustFan || this.isPlain || (form ? form === "fan" : isUsuallyFanned);
    const covered = isFanned ? [] : cards.slice(0, -1).toReversed();
    return {
      is: "pile",
      size: cards.length,
      isFanned,
      cards: cards.slice(covered.length).map(({ card, marks }) => this.card(zone.holds, card, marks)),
      among: [...covered.map(({ card }) => card), ...somewhere].flatMap((id) => {
        const member = typeof id === "string" ? zone.holds.byId.get(id) : undefined;
        return member ? this.speaker.localised(member.name) : [];
      }),
    };
  }

  /** `json` is undefined for a secret, which is drawn only if it is a thing that others would see lying there. */
  value(variable: Variable, json: Json | undefined): Thing[] {
    const form = formOf(this.game, variable);
    const type = elementOf(variable.type);
    if (json === undefined) {
      if (variable.seenBy === "nobody" || !this.game.hints.stored.has(variable)) return [];
      return form === "dice" ? [{ is: "die" }] : form === "card" && type.is === "item" ? [this.card(type.kind)] : [];
    }
    if (this.isPlain && (isBlankValue(json) || json === true))
      return [{ ...this.token(variable.type, json), ...(json !== true && { isBlank: true }) }];
    if (isBlankValue(json)) return form === "dice" && json === null ? [{ is: "die" }] : [];
    return (Array.isArray(json) ? json : [json]).map((item): Thing => {
      if (form === "dice" && typeof item === "number") return { is: "die", value: item };
      if (form === "card" && type.is === "item") return this.card(type.kind, item);
      if (variable.type.is === "truth") return { is: "token", shape: "tag", ...this.title(variable) };
      if (variable.type.is === "number") return { is: "counter", value: Number(item), asChips: form === "chips" };
      return this.token(type, item);
    });
  }
}
