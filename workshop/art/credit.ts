/** What the licence of the built-in icons asks to have shown wherever they are. */
export const ICON_CREDIT =
  "Icons made by Lorc, Delapouite and other contributors to game-icons.net, under CC BY 3.0 (creativecommons.org/licenses/by/3.0).";
