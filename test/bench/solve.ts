import { openGame } from "../../cli/files/locate.ts";
import { solving } from "../../workshop/simulation/solve/solve.ts";
import { finished } from "../../workshop/simulation/solve/work.ts";

const SOLVED = ["kuhn-poker", "leduc-poker", "tic-tac-toe"];
const REFUSED = ["infection2", "connect-four", "pig"];

function cpuSeconds(work: () => string): string {
  const before = process.cpuUsage();
  const what = work();
  const { user, system } = process.cpuUsage(before);
  return `${what}, in ${((user + system) / 1e6).toFixed(2)} CPU seconds`;
}

export function measureSolving(): void {
  for (const id of [...SOLVED, ...REFUSED]) {
    const game = openGame({ game: id, variants: [], set: [] });
    const line = cpuSeconds(() => {
      try {
        const { value, exploitability, iterations } = finished(solving(game, { situations: 20 }));
        return `value ${value[0].toFixed(6)}, exploitability ${exploitability.toFixed(6)} after ${iterations} iterations`;
      } catch (error) {
        if (error.name !== "TreeTooLargeError" || !REFUSED.includes(id)) throw error;
        return "refused";
      }
    });
    console.log(`solve ${id}: ${line}`);
  }
}
