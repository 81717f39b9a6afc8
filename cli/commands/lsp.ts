import type { Command } from "commander";

export function addLsp(program: Command): void {
  program
    .command("lsp")
    .description("run the language server, for an editor to check and complete rules with")
    .option("--stdio", "speak on standard input and output, as it always does")
    .option("--clientProcessId <id>", "stop when this process does")
    .addHelpText("after", "\nExample, as an editor's setting:\n  houserules lsp --stdio")
    .action(async () => {
      // Fetched only now, so that other commands start no slower.
      const { serve } = await import("../lsp/server.ts");
      serve();
    });
}
