/** What the licence of the built-in icons asks to have shown. An icon by another artist must add their name. */
export const ICON_CREDIT =
  "Icons made by Lorc, Delapouite, Skoll, Sbed, Faithtoken, Carl Olsen, Caro Asercion, Cathelineau, John Colburn, " +
  "PriorBlue, Quoting, Willdabeast, Zeromancer and others at game-icons.net. CC BY 3.0, creativecommons.org/licenses/by/3.0";
