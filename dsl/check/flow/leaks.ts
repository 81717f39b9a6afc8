import type { Variable } from "../../model/game.ts";
import type { ChooseStatement, Expression, Statement } from "../../model/program.ts";
import type { Span } from "../../source/spans.ts";
import type { Taint } from "./knowledge.ts";

export interface Leak {
  variable: Variable;
  /** The step that puts the secret there. */
  span: Span;
  source: Taint["source"];
  /** Whether the variable's owner knows the secret already. */
  isOwn: boolean;
}

/** The variable whose values a formula quotes or lists as they are. */
function quotedVariable(formula: Expression): Variable | undefined {
  if (formula.is === "variable") return formula.variable;
  if (formula.is !== "each") return undefined;
  return quotedVariable(formula.value.is === "local" ? formula.source : formula.value);
}

/** What one walk through the rules has found. Chance is a secret only if, somewhere, its result is told in private. */
export class Leaks {
  private readonly direct: (Leak & { isDrawn: boolean })[] = [];
  /** Outlasts a walk, since a variable may be read above the step that sets it. */
  private readonly chance = new Map<Variable, Map<object, Span>>();
  private readonly toldTo = new Map<object, Set<"holder" | "another">>();
  private readonly openChance = new Set<object>();
  private readonly onDisplay = new Set<Variable>();

  /** Grows as long as another walk could find more. */
  get size(): number {
    return [...this.chance.values()].reduce((total, sites) => total + sites.size, 0);
  }

  chanceIn(variable: Variable): Iterable<object> {
    return this.chance.get(variable)?.keys() ?? [];
  }

  stored({ span }: Statement, variable: Variable, secrets: readonly Taint[], isOwn: boolean): void {
    for (const { source, site, holder } of secrets) {
      const sites = this.chance.get(variable) ?? new Map<object, Span>();
      if (!site) this.direct.push({ variable, span, source, isOwn, isDrawn: holder === "taker" });
      else if (!sites.has(site)) this.chance.set(variable, sites.set(site, span));
    }
  }

  /** `reasons` are what picked the listener. Reaching some number, such as a square of a track, is no secret. */
  told(secrets: readonly Taint[], listener: number, reasons: readonly Taint[]): void {
    const note = (site: object | undefined, who: "holder" | "another"): void => {
      if (site) this.toldTo.set(site, new Set(this.toldTo.get(site)).add(who));
    };
    for (const { site, holder } of secrets)
      note(site, typeof holder === "number" && holder !== listener ? "another" : "holder");
    for (const { site, keptIn } of reasons) if (keptIn?.type.is !== "number") note(site, "holder");
  }

  /** Everyone sees who is asked, and a shared variable that the question quotes or offers is lying face up. */
  askedOpenly({ prompt, label, values }: ChooseStatement, chooser: readonly Taint[]): void {
    for (const { site, via } of chooser) if (site && via === "value") this.openChance.add(site);
    for (const formula of [...prompt, ...(label?.args ?? []), ...(values ? [values.options] : [])]) {
      const variable = quotedVariable(formula);
      if (variable && variable.per[0]?.is !== "players") this.onDisplay.add(variable);
    }
  }

  leaks(): Leak[] {
    const told = [...this.chance].flatMap(([variable, sites]) =>
      [...sites].flatMap(([site, span]): Leak[] => {
        const listeners = this.openChance.has(site) ? undefined : this.toldTo.get(site);
        return listeners ? [{ variable, span, source: "chance", isOwn: listeners.has("holder") }] : [];
      }),
    );
    return [...this.direct.filter(({ variable, isDrawn }) => !isDrawn || !this.onDisplay.has(variable)), ...told];
  }
}
