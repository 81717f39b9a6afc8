// Making files of a printout. This loads no rules, so the page's own thread may use it.

export * from "./print/images/deck-notes.ts";
export * from "./print/images/file-names.ts";
export type * from "./print/images/image-page.ts";
export * from "./print/images/png.ts";
export * from "./print/images/saved-object.ts";
export * from "./print/pages/page-pictures.ts";
export * from "./print/pages/paper.ts";
