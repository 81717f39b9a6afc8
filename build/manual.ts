import { readFileSync } from "node:fs";
import { join, posix } from "node:path";
import Slugger from "github-slugger";
import MarkdownIt, { type Token } from "markdown-it";
import { normalizePath, type Plugin } from "vite";
import type { Manual, ManualPage, ManualSection } from "./manual-model.ts";

const NAME = "virtual:manual";
const INDEX = "docs/README.md";
/** Stands for a picture's address, which only the bundler knows. */
const PICTURE = /@picture(\d+)@/g;

/** The manual has `<kbd>` in it. */
const markdown = new MarkdownIt({ html: true });

function addressOf(path: string): string {
  return path === INDEX ? "index" : path.replace(/^docs\/|^rules\/|(?:\/README)?\.md$/g, "").toLowerCase();
}

function wordsOf({ children, content, type }: Token): string {
  if (children) return children.map(wordsOf).join("");
  return type === "softbreak" ? " " : type.startsWith("html") ? "" : content;
}

class ManualReader {
  /** Every page that has been linked to, in the order met. */
  readonly paths = new Set([INDEX]);
  readonly pictures: string[] = [];
  readonly contents: Manual["contents"] = [];

  constructor(private readonly root: string) {}

  page(path: string): ManualPage {
    const tokens = markdown.parse(readFileSync(join(this.root, path), "utf8"), {});
    const [address, slugger] = [addressOf(path), new Slugger()];
    const sections: ManualSection[] = [];
    for (const [index, token] of tokens.entries()) {
      const [before, section] = [tokens[index - 1], sections.at(-1)];
      if (before?.type === "heading_open") {
        const heading = wordsOf(token);
        const place = `${address}/${slugger.slug(heading)}`;
        before.attrSet("id", place);
        sections.push({ address: place, level: Number(before.tag.slice(1)), heading, text: "" });
        if (path === INDEX) this.contents.push({ heading, pages: [] });
      } else if (section && token.content) section.text += `${wordsOf(token)} `;
      this.relink(path, token.children ?? []);
    }
    const html = markdown.renderer.render(tokens, markdown.options, {});
    return { address, title: sections[0]?.heading ?? address, html, sections };
  }

  private relink(from: string, tokens: Token[]): void {
    const pathOf = (link: string): string => (link ? posix.join(posix.dirname(from), decodeURI(link)) : from);
    for (const [index, token] of tokens.entries()) {
      if (token.type === "image") {
        token.attrSet("src", `@picture${this.pictures.push(pathOf(String(token.attrGet("src")))) - 1}@`);
      } else if (token.type === "link_open" && /^[a-z]+:/.test(String(token.attrGet("href")))) {
        token.attrSet("target", "_blank");
      } else if (token.type === "link_open") {
        const [link = "", anchor] = String(token.attrGet("href")).split("#");
        const path = pathOf(link);
        if (path.endsWith(".md")) this.linkTo(token, path, anchor, from === INDEX);
        // Only pages are built in, so a link to any other file is left as its words.
        else for (const end of [token, tokens.slice(index).find(({ type }) => type === "link_close")]) hide(end);
      }
    }
  }

  private linkTo(token: Token, path: string, anchor: string | undefined, isListed: boolean): void {
    this.paths.add(path);
    token.attrSet("href", `#${addressOf(path)}${anchor ? `/${anchor}` : ""}`);
    if (isListed) this.contents.at(-1)?.pages.push(addressOf(path));
  }
}

function hide(token: Token | undefined): void {
  if (token) token.hidden = true;
}

/** `import manual from "virtual:manual"` gives the manual's index, and every page that can be reached from it, as HTML. */
export function manual(root: string): Plugin {
  return {
    name: "manual",
    resolveId: (source) => (source === NAME ? `\0${NAME}` : undefined),
    load(id) {
      if (id !== `\0${NAME}`) return undefined;
      const reader = new ManualReader(root);
      // A set's iterator goes on to the pages that are added on the way.
      const pages = Array.from(reader.paths, (path) => reader.page(path));
      for (const path of reader.paths) this.addWatchFile(join(root, path));
      const built: Manual = { pages, contents: reader.contents.filter((part) => part.pages.length > 0) };
      return [
        ...reader.pictures.map(
          (path, index) => `import picture${index} from ${JSON.stringify(normalizePath(join(root, path)))};`,
        ),
        `export default ${JSON.stringify(built).replace(PICTURE, '" + picture$1 + "')};`,
      ].join("\n");
    },
  };
}
