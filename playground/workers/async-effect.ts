import { effect } from "@preact/signals";

/**
 * An effect that waits for a worker. It follows the signals that `run` reads before its first `await`, and each run
 * aborts the one before, so quick typing never builds a queue. An aborted run's failure is not passed on.
 */
export function asyncEffect(run: (signal: AbortSignal) => Promise<unknown>, onError: (error: Error) => void): void {
  effect(() => {
    const controller = new AbortController();
    run(controller.signal).catch((error: Error) => controller.signal.aborted || onError(error));
    return () => controller.abort();
  });
}
