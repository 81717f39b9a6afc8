// A variant's file may leave a folder for a while, as with `git checkout`. If it was on, it is on again when it returns.

/** The variants that are on, in order, and the one that tweaks go into. */
export interface Stack {
  variants: readonly string[];
  houseRule?: string;
}

/** The stack as it was, and those of its variants that are not there now. */
let awaited: { stack: Stack; absent: readonly string[] } | undefined;

export function forgetAbsentVariants(): void {
  awaited = undefined;
}

/** Notes the variants of a stack whose files are not among these texts. */
export function awaitVariants(stack: Stack, texts: Readonly<Record<string, string>>): void {
  const absent = stack.variants.filter((path) => !Object.hasOwn(texts, path));
  awaited = absent.length > 0 ? { stack, absent } : undefined;
}

/** A variant that is there again is on or off like any other. */
export function stopAwaiting(texts: Readonly<Record<string, string>>): void {
  awaited &&= { ...awaited, absent: awaited.absent.filter((path) => !Object.hasOwn(texts, path)) };
}

/** A stack with each absent variant back in its place. */
export function withAbsentVariants({ variants, houseRule }: Stack): Stack {
  const { stack, absent } = awaited ?? { stack: { variants }, absent: [] };
  const whole = [...variants];
  for (const path of absent) if (!whole.includes(path)) whole.splice(stack.variants.indexOf(path), 0, path);
  return { variants: whole, houseRule: houseRule ?? absent.find((path) => path === stack.houseRule) };
}
