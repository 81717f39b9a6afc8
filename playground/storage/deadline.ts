/** How long a store or a server may take to answer, in milliseconds. */
export const DEADLINE = 10_000;

/** Rejects if the work is late. The work itself goes on. */
export async function withDeadline<Result>(work: Promise<Result>): Promise<Result> {
  let timer: ReturnType<typeof setTimeout> | undefined;
  const late = new Promise<never>((_, reject) => {
    timer = setTimeout(() => reject(new Error("there was no answer in time")), DEADLINE);
  });
  return Promise.race([work, late]).finally(() => clearTimeout(timer));
}
