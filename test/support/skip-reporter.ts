import type { Reporter, TestModule } from "vitest/node";
import { counted } from "../../dsl/source/wording.ts";

/** After the totals, names the files in which tests were skipped, under each reason. */
export default class SkipReporter implements Reporter {
  onTestRunEnd(modules: readonly TestModule[]) {
    const reasons = new Map<string, Map<string, number>>();
    for (const { children, relativeModuleId: file } of modules) {
      for (const test of children.allTests("skipped")) {
        const result = test.result();
        if (result.state !== "skipped" || !result.note) continue;
        const files = reasons.get(result.note) ?? new Map<string, number>();
        reasons.set(result.note, files.set(file, (files.get(file) ?? 0) + 1));
      }
    }
    for (const [reason, files] of reasons) {
      const lines = [...files].map(([file, count]) => `  ${file} (${counted(count, "test")})\n`).sort();
      process.stdout.write(`Skipped, because ${reason}:\n${lines.join("")}\n`);
    }
  }
}
