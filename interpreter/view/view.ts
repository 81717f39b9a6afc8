import {
  type Choice,
  type Extent,
  elementOf,
  isMark,
  itemOf,
  type Stored,
  typeOfDomain,
  type Variable,
  type Zone,
} from "../../dsl/model.ts";
import { spaced } from "../../dsl/source.ts";
import { audienceAt, type VariableLayout, type ZoneLayout } from "../ir/layout.ts";
import type { Program } from "../ir/lowered.ts";
import {
  bitOf,
  isFaceless,
  type Observation,
  readArguments,
  readOffer,
  seatsIn,
  type Viewer,
} from "../ir/observations.ts";
import { idOf, type Json, jsonOf } from "../text/ids.ts";
import { Memory } from "./memory.ts";
import { type Decision, mentions, type Narrator } from "./narrator.ts";

export interface LogEntry {
  event: Observation["event"];
  text: string;
  /** Bookkeeping that the table itself shows, or a choice that an announcement goes on to tell better. */
  detail?: true;
}

/** All that one viewer may know. What they cannot see is absent; `null` is `none`, or a card that is face down. */
export interface View {
  viewer: Viewer;
  players: number;
  /** By name, and then by the id of each index: `variables.coins["seat-0"]`. */
  variables: Record<string, Json>;
  /** Likewise, down to `{ size, cards, somewhere }`. */
  zones: Record<string, Json>;
  /** The viewer's own open decision; for the all-seeing, every seat's. */
  decisions: Decision[];
  /** For each of `decisions`, the values that its prompt quotes. A list is `null`. */
  quoted: Json[][];
  /** The seats that are known to be choosing. */
  waitingFor: number[];
  log: LogEntry[];
  result?: { outcome: string; winners: number[] };
}

const TOLD = new Set<Observation["event"]>(["say", "chose", "show", "end"]);
const TRACED = new Set<Observation["event"]>(["enter", "note", "chance"]);

/** A view's log has one entry, in order, for each observation of which this is true. */
export function isLogged({ event }: Observation): boolean {
  return !TRACED.has(event) && event !== "asked";
}

/** Builds one viewer's view from their observations, and from nothing else. */
export class ViewBuilder {
  private readonly bit: number;
  private readonly memory: Memory;
  private readonly decisions = new Map<number, Decision>();
  private readonly quoted = new Map<number, Json[]>();
  private readonly waiting = new Set<number>();
  private readonly log: LogEntry[] = [];
  /** The choices just logged, each with the words by which an announcement would tell of it. */
  private lastChoices: { entry: LogEntry; choice: Choice; words: string[] }[] = [];
  /** Once an announcement has told of any of them, the next choice starts afresh. */
  private wasAnnounced = false;
  /** How many cards have been chosen face down, and have not been seen to move since. */
  private unseenCards = 0;
  private result: View["result"];

  constructor(
    private readonly program: Program,
    private readonly narrator: Narrator,
    private readonly viewer: Viewer,
  ) {
    this.bit = bitOf(viewer);
    this.memory = new Memory(program, viewer);
  }

  observe(observation: Observation): void {
    const { event, id, args } = observation;
    if (TRACED.has(event)) return;
    const [first = 0] = args;
    this.memory.observe(observation);
    if (event === "offer") this.decisions.set(first - 1, this.narrator.decision(observation));
    if (event === "offer") this.quoted.set(first - 1, quotedIn(this.program.game.choices[id], observation));
    if (event === "offer" || event === "asked") this.waiting.add(first - 1);
    if (event === "chose") for (const open of [this.decisions, this.waiting]) open.delete(first - 1);
    if (event === "end")
      this.result = {
        outcome: this.program.game.outcomes[id]?.id ?? "",
        winners: seatsIn(first, this.program.players),
      };
    if (isLogged(observation)) this.write(observation);
  }

  /** Besides what is told: a mark that the table cannot draw, and a card that turns up after it was chosen face down. */
  private isNews({ event, args: [place = 0, position = 0, , , face = 0] }: Observation): boolean {
    if (event === "mark") return position < 0;
    if (event !== "move" || this.unseenCards === 0 || (this.program.layout.places[place]?.seen ?? 0) & this.bit)
      return TOLD.has(event);
    this.unseenCards--;
    return face !== 0;
  }

  private write(observation: Observation): void {
    const { event, id, args } = observation;
    const entry: LogEntry = {
      event,
      text: this.narrator.sentence(observation),
      ...(!this.isNews(observation) && { detail: true }),
    };
    this.log.push(entry);
    if (entry.detail || event === "move" || event === "mark") return;
    const { speaker } = this.narrator;
    const choice = event === "chose" ? this.program.game.choices[id] : undefined;
    if (!choice) {
      const announced = this.lastChoices.find(
        ({ words }) => event === "say" && words.every((word) => mentions(entry.text, word)),
      );
      if (announced) announced.entry.detail = true;
      this.wasAnnounced = true;
      this.lastChoices = announced ? this.lastChoices.filter((each) => each !== announced) : [];
      return;
    }
    const word = choice.words[(args[1] ?? 0) - 1];
    const isUnseen = isFaceless(observation, this.program.game.choices);
    if (isUnseen) this.unseenCards++;
    const value = isUnseen ? speaker.phrases.aCard : speaker.label(choice.type, args[2] ?? 0);
    const said = word ? spaced(word.verb ?? `${word.id}s`) : value;
    this.lastChoices = [
      ...this.lastChoices.filter((each) => each.choice === choice && !this.wasAnnounced),
      { entry, choice, words: [speaker.player((args[0] ?? 0) - 1), said] },
    ];
    this.wasAnnounced = false;
  }

  /** Nests one value for each index under the indexes' ids, leaving out those that `leaf` does not give. */
  private nest(
    stored: Stored,
    extents: readonly Extent[],
    leaf: (flat: number) => Json | undefined,
    axis = 0,
    outer = 0,
  ): Json | undefined {
    const [extent, domain] = [extents[axis], stored.per[axis]];
    if (!extent || !domain) return leaf(outer);
    const entries = Array.from({ length: extent.size }, (_, offset): [string, Json | undefined] => [
      idOf(typeOfDomain(domain), extent.first + offset),
      this.nest(stored, extents, leaf, axis + 1, outer * extent.size + offset),
    ]);
    const seen = definedOnly(entries);
    return Object.keys(seen).length > 0 ? seen : undefined;
  }

  private variable({ variable, extents, number }: VariableLayout): Json | undefined {
    const { type } = variable;
    return this.nest(variable, extents, (flat) => {
      if (!(audienceAt(variable.seenBy, extents, flat, this.program.players) & this.bit)) return undefined;
      const values = this.memory.value(number, flat);
      return type.is === "list" ? values.map((value) => jsonOf(elementOf(type), value)) : jsonOf(type, values[0] ?? 0);
    });
  }

  private zone(zone: Zone, { firstPlace, extents }: ZoneLayout): Json | undefined {
    const face = (value: number): Json => jsonOf(itemOf(zone.holds), value);
    const mark = ([number, value]: [number, number]): [string, Json] => {
      const { id, type } = this.program.game.variables[number] as Variable;
      return [id, jsonOf(type, value)];
    };
    return this.nest(zone, extents, (flat) => {
      if (!(this.program.layout.place(firstPlace + flat).counted & this.bit)) return undefined;
      const { cards, somewhere } = this.memory.pile(firstPlace + flat);
      return {
        size: cards.length,
        cards: cards.map((card) => ({
          card: face(card.face),
          ...(card.marks.size > 0 && { marks: Object.fromEntries([...card.marks].map(mark)) }),
        })),
        somewhere: somewhere.toSorted((a, b) => a - b).map(face),
      };
    });
  }

  view(): View {
    const { layout, players } = this.program;
    const variables = [...layout.variables.values()].filter(({ variable }) => !isMark(variable));
    return {
      viewer: this.viewer,
      players,
      variables: definedOnly(variables.map((each) => [each.variable.id, this.variable(each)])),
      zones: definedOnly([...layout.zones].map(([zone, each]) => [zone.id, this.zone(zone, each)])),
      decisions: structuredClone([...this.decisions.values()]),
      quoted: [...this.decisions.keys()].map((seat) => [...(this.quoted.get(seat) ?? [])]),
      waitingFor: [...this.waiting].sort((a, b) => a - b),
      log: this.log.map((entry) => ({ ...entry })),
      ...(this.result && { result: { ...this.result, winners: [...this.result.winners] } }),
    };
  }
}

function quotedIn(choice: Choice | undefined, offer: Observation): Json[] {
  const holes = readArguments(choice?.prompt?.holes ?? [], readOffer(offer).holes);
  return holes.map(([type, value]) => (Array.isArray(value) ? null : jsonOf(type, value)));
}

function definedOnly(entries: [string, Json | undefined][]): Record<string, Json> {
  return Object.fromEntries(entries.filter((entry): entry is [string, Json] => entry[1] !== undefined));
}
