import { createContext, type JSX } from "preact";
import { useContext } from "preact/hooks";
import type { Choosable, Words } from "../../workshop/table/scene/model.ts";
import type { Magnified } from "./Magnifier.tsx";

/** What every thing on the table needs from the table. */
export interface Surroundings {
  words: Words;
  /** By option. */
  labels: ReadonlyMap<string, string>;
  choose?: (option: string) => void;
  magnify: (card: Magnified | undefined) => void;
  askWhyNot?: (option: string) => void;
}

export const TableContext = createContext<Surroundings | undefined>(undefined);

export function useTable(): Surroundings {
  return useContext(TableContext) as Surroundings;
}

/** Lies over a thing and takes its clicks, so that what is inside the thing stays readable to a screen reader. */
export function Hit({ thing, name }: { thing: Choosable; name: string }): JSX.Element | null {
  const { words, labels, choose, askWhyNot } = useTable();
  const { option, withheld } = thing;
  const button = (sort: "hit" | "why", label: string, act: () => void): JSX.Element => (
    <button
      key={sort}
      type="button"
      class={`tb-${sort}`}
      data-option={option}
      data-withheld={withheld}
      aria-label={label}
      title={label}
      onClick={act}
    />
  );
  if (option !== undefined && choose) return button("hit", labels.get(option) ?? name, () => choose(option));
  if (withheld === undefined || !askWhyNot) return null;
  return button("why", `${words.whyNot}: ${name}?`, () => askWhyNot(withheld));
}

export function classes(...names: (string | false | undefined)[]): string {
  return names.filter(Boolean).join(" ");
}

export function offerClass({ option, withheld }: Choosable): string | false {
  return option !== undefined ? "is-offered" : withheld !== undefined && "is-withheld";
}
