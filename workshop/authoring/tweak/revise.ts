import { ColumnReviser, type ColumnSort } from "./column-revisions.ts";
import type { NewRow } from "./new-rows.ts";
import type { FileChange, Revisable, Revised } from "./revision.ts";
import { RowReviser } from "./row-revisions.ts";

/** What can be done to a table besides setting its cells. `id` is a row's or a column's, and `name` is as people write it. */
export type TableCommand =
  | { is: "add row"; name: string }
  /** `changes` are those that the same paste makes to the rows that are there. */
  | { is: "paste rows"; rows: NewRow[]; changes: FileChange[] }
  | { is: "copy row" | "restore row" | "copy column" | "rename column"; id: string; name: string }
  | { is: "remove row" | "remove column"; id: string }
  | { is: "add column"; name: string; sort: ColumnSort };

const GONE: Revised = { heading: "That is no longer in the rules." };

/** Works out what a command would change, and checks the rules as it would leave them. Throws as `withChanges` does. */
export function revise(given: Revisable, table: string, command: TableCommand): Revised {
  const kind = given.loaded.checker.kinds.get(table);
  if (!kind) return GONE;
  const [rows, columns] = [new RowReviser(given, kind), new ColumnReviser(given, kind)];
  const member = "id" in command ? kind.byId.get(command.id) : undefined;
  switch (command.is) {
    case "add row":
      return rows.add(command.name);
    case "paste rows":
      return rows.paste(command.rows, command.changes);
    case "copy row":
      return member ? rows.add(command.name, member) : GONE;
    case "remove row":
      return member ? rows.remove(member) : GONE;
    case "restore row":
      return rows.restore(command.id, command.name);
    case "add column":
      return columns.add(command.name, command.sort);
    case "copy column":
      return columns.copy(command.id, command.name);
    case "rename column":
      return columns.rename(command.id, command.name);
    case "remove column":
      return columns.remove(command.id);
  }
}
