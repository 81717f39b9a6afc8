/** An icon by another artist must add their name. */
export const ICON_ARTISTS =
  "Lorc, Delapouite, Skoll, Sbed, Faithtoken, Carl Olsen, Caro Asercion, Cathelineau, John Colburn, PriorBlue, Quoting, Willdabeast, Zeromancer";
export const ICON_LICENCE = "CC BY 3.0, creativecommons.org/licenses/by/3.0";

/** What the licence of the built-in icons asks to have shown. */
export const ICON_CREDIT = `Icons made by ${ICON_ARTISTS} and others at game-icons.net. ${ICON_LICENCE}`;
