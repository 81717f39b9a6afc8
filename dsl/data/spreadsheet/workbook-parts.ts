// An XLSX file is a zip of XML files, which its standard calls parts.
import { Unzip, type UnzipFile, UnzipInflate } from "fflate/browser";
import { Parser } from "saxen";
import { LIMITS } from "../../source/limits.ts";

/** Why a workbook, or a sheet of it, cannot be read. */
export class WorkbookFault extends Error {
  constructor(
    message: string,
    readonly hint: string,
  ) {
    super(message);
  }
}

export const RESAVE_WORKBOOK = "open it in your spreadsheet, and save it again as “Excel Workbook (.xlsx)” or as CSV";
/** Deflate packs at most about a thousand bytes into one, so this bounds what is unpacked past the limit. */
const CHUNK = 8192;

function unlessDamaged<Result>(read: () => Result): Result {
  try {
    return read();
  } catch (error) {
    throw error instanceof WorkbookFault ? error : new WorkbookFault("this workbook is damaged", RESAVE_WORKBOOK);
  }
}

export interface XmlVisitor {
  /** Elements and attributes go by their names less any prefix. */
  open?: (name: string, attribute: (name: string) => string | undefined) => void;
  text?: (text: string) => void;
  close?: (name: string) => void;
}

function local(name: string): string {
  return name.slice(name.indexOf(":") + 1);
}

export class WorkbookParts {
  /** By path, in lower case. */
  private readonly files = new Map<string, UnzipFile>();
  private unpacked = 0;

  constructor(bytes: Uint8Array) {
    const zip = new Unzip((file) => this.files.set(file.name.replaceAll("\\", "/").toLowerCase(), file));
    zip.register(UnzipInflate);
    unlessDamaged(() => {
      for (let at = 0; at < bytes.length; at += CHUNK)
        zip.push(bytes.subarray(at, at + CHUNK), at + CHUNK >= bytes.length);
    });
  }

  /** What a zip says of its own sizes may be false, so the bytes are counted as they come. */
  private unpack(file: UnzipFile): string {
    const decoder = new TextDecoder();
    let xml = "";
    file.ondata = (error, chunk, isLast): void => {
      if (error) throw error;
      this.unpacked += chunk.length;
      if (this.unpacked > LIMITS.unpackedWorkbookBytes)
        throw new WorkbookFault(
          `this workbook unpacks to more than ${LIMITS.unpackedWorkbookBytes / 1_000_000} MB`,
          "copy the cards into a new workbook, or save their sheet as CSV",
        );
      xml += decoder.decode(chunk, { stream: !isLast });
    };
    file.start();
    return xml;
  }

  /** Says whether there is such a part. Each can be read once. */
  read(path: string, { open, text, close }: XmlVisitor): boolean {
    const file = this.files.get(path.toLowerCase());
    if (!file) return false;
    this.files.delete(path.toLowerCase());
    const parser = new Parser()
      .on("openTag", (name, attributes, decode) =>
        open?.(local(name), (wanted) => {
          const all = attributes();
          const value = all[wanted] ?? all[Object.keys(all).find((key) => local(key) === wanted) ?? ""];
          return value === undefined ? undefined : decode(value);
        }),
      )
      .on("text", (raw, decode) => text?.(decode(raw)))
      .on("cdata", (raw) => text?.(raw))
      .on("closeTag", (name) => close?.(local(name)));
    unlessDamaged(() => parser.parse(this.unpack(file)));
    return true;
  }
}
