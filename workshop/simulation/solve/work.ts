export interface Progress {
  /** From 0 to 1, for each thing that is being done. */
  done: number;
  doing: string;
}

/** Work that pauses every few milliseconds to say how far it is, so that whoever runs it can attend to other things. */
export type Work<Result> = Generator<Progress, Result, void>;

/** Runs work to its end without a break. */
export function finished<Result>(work: Work<Result>, onProgress?: (done: number, doing: string) => void): Result {
  for (let step = work.next(); ; step = work.next()) {
    if (step.done) return step.value;
    onProgress?.(step.value.done, step.value.doing);
  }
}
