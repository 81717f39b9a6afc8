import { fileName, RulesError } from "../../dsl/source.ts";

/** The functions that a worker offers, by name. They may be async. */
export type Tasks = Record<string, (...args: never[]) => unknown>;

export interface Request {
  task: string;
  args: unknown[];
}

export type Reply = { result: unknown } | { failure: string };

/** What was thrown, in one line that can be sent to the page. */
export function reasonFor(error: unknown): string {
  const first = error instanceof RulesError && error.diagnostics.find(({ severity }) => severity === "error");
  if (first) return `${fileName(first.file)}:${first.line} has an error: ${first.message}`;
  return error instanceof Error ? error.message : String(error);
}

/** Run in the worker: answers each request with one reply. Gives `tasks` back, for the page to import as a type. */
export function serve<Served extends Tasks>(tasks: Served): Served {
  self.onmessage = async ({ data: { task, args } }: MessageEvent<Request>) => {
    try {
      self.postMessage({ result: await tasks[task]?.(...(args as never[])) } satisfies Reply);
    } catch (error) {
      self.postMessage({ failure: reasonFor(error) } satisfies Reply);
    }
  };
  return tasks;
}

/** Run in the worker, during a task: hands `progress` to the caller's `onProgress`. */
export function reportProgress(progress: unknown): void {
  self.postMessage({ progress });
}
