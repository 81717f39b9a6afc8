/** Text that is already HTML. Nothing but `html` makes one, so any plain string is known to need escaping. */
export interface Markup {
  readonly markup: string;
}

type Content = Markup | string | number | false | undefined | readonly Content[];

function written(content: Content): string {
  if (typeof content === "string") return content.replace(/[&<>"']/g, (mark) => `&#${mark.charCodeAt(0)};`);
  if (typeof content !== "object") return typeof content === "number" ? String(content) : "";
  return "markup" in content ? content.markup : content.map(written).join("");
}

export function html(pieces: TemplateStringsArray, ...holes: Content[]): Markup {
  return { markup: pieces.map((piece, at) => piece + written(holes[at])).join("") };
}

/** A whole file, which fetches nothing and runs nothing. `styles` must be our own text. */
export function page(title: string, language: string, styles: string, body: Content): string {
  return html`<!doctype html>
<html lang="${language}">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; img-src data: blob:">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${title}</title>
<style>${{ markup: styles }}</style>
</head>
<body>
${body}
</body>
</html>
`.markup;
}
