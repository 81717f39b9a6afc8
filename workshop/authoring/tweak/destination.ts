import { type Data, entriesOf, field, type Layer, mergeData } from "../../../dsl/data.ts";
import type { Analysis } from "../../../dsl/load.ts";
import { isYaml, Problems, type Sources, type Span } from "../../../dsl/source.ts";

/** The rules that the grid shows, and where its changes go. */
export interface Tweaked {
  sources: Sources;
  /** What `sources` load as, with or without errors. */
  loaded: Analysis;
  /** The variant that changes go into. Without one, a new one will be laid over all the others. */
  houseRule?: string;
  /** Changes go into the game's own YAML instead. Those to the rows of a sheet never do. */
  isInGame?: boolean;
}

/** Where an entry is written, or would be. */
export interface Spot {
  /** One of the game's files, or else the house rule. */
  file?: string;
  /** Through the `add` or `replace` under which it may be declared. */
  path: string[];
  /** Nothing lies beneath it. */
  isDeclaredHere: boolean;
  /** What the file has there. */
  own?: Data;
}

export function at(data: Data | undefined, path: readonly string[]): Data | undefined {
  const found = path.reduce(field, data);
  return found?.is === "blank" ? undefined : found;
}

/** The layer that changes are written in, among the others. */
export class Destination {
  /** All that the layers under it come to. The game has nothing under it, unless it extends another. */
  readonly beneath?: Data;
  private readonly own?: Layer;
  /** The files that have their say after it. */
  private readonly above: Set<string>;

  /** `main` is the layer's own file, which a house rule that is yet to be made does not have. */
  constructor(
    layers: Analysis["layers"],
    private readonly main: string | undefined,
    readonly isGame: boolean,
  ) {
    this.own = layers.find(({ paths }) => paths.has(main ?? ""));
    const under = this.own ? layers.slice(0, layers.indexOf(this.own)) : layers.filter(({ is }) => is !== "set");
    const [first, ...rest] = under;
    this.beneath = first && mergeData([first, ...rest], new Problems());
    const later = layers.slice(under.length + Number(!first));
    this.above = new Set(["--set", ...later.flatMap(({ paths }) => [...paths])]);
    this.above.delete(main ?? "");
  }

  spotOf(names: readonly string[]): Spot {
    const documents = this.own?.documents ?? [];
    if (!this.beneath) {
      // An entry that is not there yet goes beside the nearest that is.
      const holders = names.map((_, cut) => documents.find((each) => at(each, names.slice(0, names.length - cut))));
      const document = holders.find(Boolean);
      const file = document?.span.file.path ?? this.main;
      return { file, path: [...names], isDeclaredHere: true, own: at(document, names) };
    }
    const path: string[] = [];
    for (const name of names) {
      const operation = ["add", "replace"].find((word) => field(at(documents[0], [...path, word]), name));
      path.push(...(operation ? [operation, name] : [name]));
    }
    const file = this.isGame ? this.main : undefined;
    return { file, path, isDeclaredHere: path.length > names.length, own: at(documents[0], path) };
  }

  /** The file that has the last word on what stands at a span, if that is laid over this layer. */
  overrider(span: Span | undefined): string | undefined {
    return span && this.above.has(span.file.path) ? span.file.path : undefined;
  }
}

/** The spreadsheet that some of a kind's rows come from. */
export function sheetOf({ data }: Analysis, names: readonly string[]): string | undefined {
  const paths = entriesOf(at(data, names)).map(({ key }) => key.span.file.path);
  return paths.find((path) => !isYaml(path) && path !== "--set");
}

/** Gives where the changes to a kind of card, a table or the parameters go. */
export function destinationsOf(given: Tweaked): (names: readonly string[]) => Destination {
  const { sources, loaded, houseRule, isInGame } = given;
  const inHouseRule = new Destination(loaded.layers, houseRule, false);
  const inGame = isInGame ? new Destination(loaded.layers, sources.game, true) : undefined;
  return (names) => (inGame && !sheetOf(loaded, names) ? inGame : inHouseRule);
}
