// The manual as the build hands it to its page. An address is `page` or `page/heading`, and stands after a `#`.

/** A heading, and the words under it up to the next. */
export interface ManualSection {
  address: string;
  /** 1 for the page's title. */
  level: number;
  heading: string;
  text: string;
}

export interface ManualPage {
  address: string;
  title: string;
  html: string;
  sections: ManualSection[];
}

export interface Manual {
  /** The index comes first. */
  pages: ManualPage[];
  /** The addresses of the pages that the index lists, under its headings. */
  contents: { heading: string; pages: string[] }[];
}
