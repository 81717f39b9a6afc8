import type { GameTasks } from "./game-tasks.ts";
import { WorkerPool } from "./pool.ts";

/** The one pool in which the page plays many games. It leaves a core for typing, and rests while the page is hidden. */
export const gamePool = new WorkerPool<GameTasks>(
  () => new Worker(new URL("./games.worker.ts", import.meta.url), { type: "module" }),
  Math.max(1, (navigator.hardwareConcurrency || 2) - 1),
);

gamePool.rest(document.hidden);
document.addEventListener("visibilitychange", () => gamePool.rest(document.hidden));
