import { reportDoubtfulLetters } from "./encoding-warnings.ts";
import { type Files, fileName, isPlaytestLog, isRuleFile, ruleFilesBeside } from "./files.ts";
import { LIMITS } from "./limits.ts";
import type { Problems } from "./problems.ts";
import { type Name, type SourceFile, sourceFile } from "./spans.ts";
import { didYouMean, nearest } from "./wording.ts";
import { isWorkbook } from "./workbook-text.ts";

function likelyFile(files: Files, path: string): string | undefined {
  const stem = (name: string): string => name.replace(/\.\w+$/, "");
  const [typed, names] = [fileName(path), ruleFilesBeside(files, path)];
  return nearest(typed, names) ?? names.find((name) => stem(name) === stem(typed));
}

/** Text that was copied from a web page or a chat often brings its code fence along. */
function withoutFences(file: SourceFile, problems: Problems): SourceFile {
  const fence = /^```.*/gm;
  const start = file.text.search(fence);
  if (start < 0) return file;
  const hint = "delete the lines that start with three backticks";
  problems.error({ file, start, end: start + 3 }, "this is Markdown's frame, not part of the game", hint);
  return { ...file, text: file.text.replace(fence, (line) => " ".repeat(line.length)) };
}

function whyUnreadable(text: string): [message: string, hint: string] | undefined {
  if (text.length > LIMITS.fileLength)
    return [
      `this file is longer than ${LIMITS.fileLength.toLocaleString("en-US")} characters`,
      "split it, and `include` the parts",
    ];
  if (text.includes("\0") || text.startsWith("{\\rtf"))
    return [
      "this file is not plain text, whatever its name says",
      "save it again as plain text, or from a spreadsheet as CSV",
    ];
  return undefined;
}

/** The file at `path`, which the designer named at `mention`. If it cannot be read, that is reported. */
export function openFile(files: Files, mention: Name, path: string, problems: Problems): SourceFile | undefined {
  if (isPlaytestLog(path))
    return problems.fileError(
      mention.span,
      `\`${mention.text}\` is a playtest log, not a part of the rules`,
      "take it out, or give the file another name",
    );
  const text = isRuleFile(path) ? files.read(path) : undefined;
  if (text === undefined) {
    const [message, otherwise] = isRuleFile(path)
      ? [`there is no file called \`${mention.text}\``, `it was looked for at ${path}`]
      : [`\`${mention.text}\` is not a rule file`, "the name of a rule file ends in `.yaml` or `.rules`"];
    const meant = likelyFile(files, path);
    const folder = mention.text.replace(/[^/\\]*$/, "");
    return problems.fileError(mention.span, message, meant ? didYouMean(folder + meant) : otherwise);
  }
  if (isWorkbook(path)) return { path, text };
  const unreadable = whyUnreadable(text);
  if (unreadable) return problems.fileError({ file: { path, text: "" }, start: 0, end: 0 }, ...unreadable);
  const file = sourceFile(path, text);
  reportDoubtfulLetters(file, files.assumedEncoding?.(path), problems);
  const conflict = file.text.search(/^(?:<{7} |={7}$|>{7} )/m);
  if (conflict < 0) return withoutFences(file, problems);
  return problems.fileError(
    { file, start: conflict, end: conflict + 7 },
    "there is a merge conflict here",
    "keep one side, and delete the `<<<<<<<`, `=======` and `>>>>>>>` lines",
  );
}
