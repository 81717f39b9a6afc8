import { Readable } from "node:stream";
import { vi } from "vitest";
import { programFor, runProgram } from "../../cli/program.ts";

/**
 * Runs a command in this process, at a tenth of the cost of starting one. `answers` are typed in, and then the input ends.
 * `prepare` may change the parser first. `printed` is both streams, in the order that a terminal would show them.
 */
export async function runInProcess(
  folder: string,
  args: string[],
  { answers = [] as string[], prepare = (_program) => {} } = {},
) {
  const program = await programFor(args);
  prepare(program);
  const written = { stdout: "", stderr: "", printed: "" };
  const input = Readable.from(answers.map((answer) => `${answer}\n`));
  const spies = [
    vi.spyOn(process, "stdin", "get").mockReturnValue(input),
    ...["stdout", "stderr"].map((name) =>
      vi.spyOn(process[name], "write").mockImplementation((text) => {
        written[name] += text;
        written.printed += text;
        return true;
      }),
    ),
  ];
  const home = process.cwd();
  vi.stubEnv("TMPDIR", folder);
  process.chdir(folder);
  try {
    await runProgram(program, args);
    return { ...written, status: process.exitCode ?? 0 };
  } finally {
    process.exitCode = undefined;
    process.chdir(home);
    vi.unstubAllEnvs();
    for (const spy of spies) spy.mockRestore();
  }
}
