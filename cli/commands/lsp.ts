import type { Command } from "commander";
import { examples } from "./common/options.ts";

export function addLsp(program: Command): void {
  program
    .command("lsp")
    .description("run the language server, for an editor to check and complete rules with")
    .option("--stdio", "speak on standard input and output, as it always does")
    .option("--clientProcessId <id>", "stop when this process does")
    .addHelpText(...examples("lsp --stdio"))
    .action(async () => {
      // Fetched only now, so that other commands start no slower.
      const { serve } = await import("../servers/lsp/server.ts");
      serve();
    });
}
