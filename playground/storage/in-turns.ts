/**
 * Each call is answered by a run of `work` that starts after it. Runs never overlap, and calls that come during one
 * share the next, so none pile up behind a slow one.
 */
export function inTurns(work: () => Promise<void>): () => Promise<void> {
  let last = Promise.resolve();
  let next: Promise<void> | undefined;
  const run = (): Promise<void> => {
    next = undefined;
    return work();
  };
  return () => (last = next ??= last.then(run, run));
}
