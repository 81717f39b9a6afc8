// The outlines of the built-in icons. They are large, so they have a way in of their own, for those who draw them.

import shapes from "virtual:icon-shapes";

/** By name: the `d` of one filled SVG path, in a square of 512. */
export const ICON_SHAPES: ReadonlyMap<string, string> = shapes;
