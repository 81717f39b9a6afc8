/** What a worker can do, by name. Inputs and outputs are plain data. */
export type Tasks = Record<string, (input: never) => unknown>;

export interface Order {
  task: string;
  input: unknown;
}

export type Answer = { output: unknown } | { error: string };

/** Makes this worker one that a `WorkerPool` can use. */
export function serve(tasks: Tasks): void {
  const answerTo = ({ task, input }: Order): Answer => {
    try {
      return { output: tasks[task]?.(input as never) };
    } catch (error) {
      return { error: error instanceof Error ? error.message : String(error) };
    }
  };
  self.onmessage = ({ data }: MessageEvent<Order>) => self.postMessage(answerTo(data));
}
