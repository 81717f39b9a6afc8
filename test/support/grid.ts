import { analyse } from "../../dsl/load.ts";
import { filesFrom } from "../../dsl/source.ts";
import {
  type CellValue,
  cellsOf,
  changeFor,
  type Revision,
  readGrid,
  revise,
  revisedTexts,
  type TableCommand,
} from "../../workshop/authoring.ts";

/** A game's files with the grid open on them. Changes go into `mine.yaml`, or into the game itself. */
export function gridOn(files: Record<string, string>, { isInGame = false, game = "game.yaml", language = "en" } = {}) {
  const texts: Record<string, string> = { ...files };
  const base = analyse({ files: filesFrom(files), game });
  const offVariants = Object.keys(files).filter((path) => path.includes("variants/"));
  const given = () => {
    const houseRule = "mine.yaml" in texts ? "mine.yaml" : undefined;
    const sources = { files: filesFrom(texts), game, variants: houseRule ? [houseRule] : [] };
    return { sources, loaded: analyse(sources), houseRule, isInGame: isInGame && !houseRule, offVariants };
  };
  const write = (revision: Revision) =>
    Object.assign(
      texts,
      revisedTexts((path) => texts[path] ?? "name: Mine\n", revision, "mine.yaml"),
    );
  const tables = () => readGrid({ ...given(), base, players: 2, language });
  const cell = (id: string) =>
    tables()
      .flatMap(({ rows }) => rows.flatMap(cellsOf))
      .find((each) => each.id.endsWith(`.${id}`))!;
  return {
    texts,
    cell,
    table: (id: string) => tables().find((table) => table.id === id)!,
    loaded: () => given().loaded,
    /** The paths of the files that differ from how they began. */
    changed: () => Object.keys(texts).filter((path) => texts[path] !== files[path]),
    set: (id: string, value: CellValue) => write({ changes: [changeFor({ cell: cell(id), value })] }),
    run(table: string, command: TableCommand) {
      const revised = revise(given(), table, command);
      if (revised.revision) write(revised.revision);
      return revised;
    },
  };
}
