import { renderUnicodeCompact } from "uqr";
import { printable } from "../../../dsl/source.ts";
import { paintFor, printNotice } from "../../terminal/output.ts";

/** What the host's terminal is told. People at the table may see it, so it is never told a game's secrets. */
export interface HostOutput {
  say(text: string): void;
  warn(text: string): void;
  /** A link, under its QR code if that is of any use. */
  link(address: string): void;
}

export function hostOutput(stream: NodeJS.WriteStream, withCodes: boolean): HostOutput {
  const paint = paintFor(stream);
  const write = (text: string): void => void stream.write(`${text}\n`);
  return {
    say: (text) => write(printable(text)),
    warn: (text) => printNotice(`warning: ${text}`),
    link: (address) => {
      // The light squares are the ones drawn, so on a light terminal the code needs a background of its own.
      const lines = withCodes ? renderUnicodeCompact(address, { border: 2 }).split("\n") : [];
      write(["", ...lines.map((line) => `  ${paint.bgBlack(paint.whiteBright(line))}`), `  ${address}`, ""].join("\n"));
    },
  };
}
