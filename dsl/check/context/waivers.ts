import type { RoutineDeclaration } from "../../syntax/tree.ts";

/**
 * Finds the scenarios that speak of something a variant has removed, themselves or through their helper rules.
 * Those are set aside rather than reported: a test of the plain game must not stop a variant from being played.
 */
export class Waivers {
  /** Set while scenarios are checked, when all that play can reach has been. */
  isOpen = false;
  private current?: RoutineDeclaration;
  private readonly users = new Map<RoutineDeclaration, Set<RoutineDeclaration>>();
  private readonly excused = new Set<RoutineDeclaration>();

  within<Checked>(declaration: RoutineDeclaration, check: () => Checked): Checked {
    const outer = this.current;
    this.current = declaration;
    const checked = check();
    this.current = outer;
    return checked;
  }

  noteUse(used: RoutineDeclaration): void {
    if (this.isOpen && this.current)
      this.users.set(used, (this.users.get(used) ?? new Set<RoutineDeclaration>()).add(this.current));
  }

  /** Says whether a mention of something removed is excused here. */
  excuse(): boolean {
    if (this.isOpen && this.current) this.excused.add(this.current);
    return this.isOpen && this.current !== undefined;
  }

  moot(): Set<RoutineDeclaration> {
    const moot = new Set(this.excused);
    for (const declaration of moot) for (const user of this.users.get(declaration) ?? []) moot.add(user);
    return moot;
  }
}
