import { LEADING } from "./text-fit.ts";

/** The lengths that both the styles and the fitting of text go by, on a poker card. Other sizes are scaled from them. */
export const CARD = {
  /** Nothing but a picture that fills the card is printed so near a cut, so a careless one leaves no mark to know it by. */
  edge: 3,
  border: 0.5,
  /** At each side of the text. */
  inset: 2.2,
  /** Above each paragraph, and between neighbours. */
  gap: 1.3,
  tag: { size: 6.5, leading: 1.3 },
  title: { leading: 1.15 },
  cost: { height: 8, padding: 1.6 },
  stat: { height: 8, size: 11, padding: 1.4 },
  /** The size of the small words that name a cost or a stat. */
  caption: 6,
  stamp: 4.5,
};

const { edge, border, inset, gap, tag, title, cost, stat, caption, stamp } = CARD;

/** The page sets `--bleed`. A card sets its own size, and the `--scale` at which its face is drawn. */
export const CARD_STYLES = `
.card { background: white; direction: ltr; height: calc(var(--height) + 2 * var(--bleed)); overflow: hidden; padding: var(--bleed); position: relative; text-rendering: geometricPrecision; width: calc(var(--width) + 2 * var(--bleed)); }
.card > .window, .wash { inset: -0.3mm; position: absolute; }
.wash { background: var(--tint); }
.trim { height: 100%; padding: ${edge}mm; position: relative; zoom: var(--scale); }
.frame { border: ${border}mm solid var(--colour); border-radius: 3mm; display: flex; flex-direction: column; height: 100%; line-height: ${LEADING}; overflow: hidden; position: relative; }
.head { align-items: center; background: var(--tint); display: flex; flex: none; gap: ${gap}mm; padding: ${gap}mm ${inset}mm; }
.names { flex: 1; min-width: 0; }
.tag { color: var(--ink); font-size: ${tag.size}pt; font-weight: bold; line-height: ${tag.leading}; text-transform: uppercase; }
.card h2 { line-height: ${title.leading}; }
.card h2, .says, .cost, .stat { font-variant-emoji: normal; }
.card .symbol { font-variant-emoji: text; }
.costs { display: flex; flex: none; gap: ${gap / 2}mm; margin-inline: -0.6mm 0.6mm; }
.cost, .stat { align-items: center; display: flex; flex-direction: column; justify-content: center; line-height: 1.05; white-space: nowrap; }
.cost { background: white; border: 0.55mm solid var(--colour); border-radius: ${cost.height / 2}mm; height: ${cost.height}mm; min-width: ${cost.height}mm; padding: 0 ${cost.padding - 0.55}mm; }
.cost:has(small) { border-radius: 2mm; border-width: 0.3mm; }
.cost small, .stat small { color: #5d5a55; font-size: ${caption}pt; }
.body { display: flex; flex: 1; flex-direction: column; min-height: 0; }
.art { align-items: center; display: flex; flex: 1 1 0; justify-content: center; min-height: 0; }
.art > .window { align-self: stretch; flex: 1; }
.art.small { padding: ${gap}mm ${inset}mm 0; }
.art.fixed { flex: 0 0 var(--art-height); }
.art.fixed .whole { inset: ${gap}mm; }
.art.fixed + .says { align-content: safe center; flex: 1; min-width: 0; }
.emblem { align-items: center; background: var(--tint); border: 0.3mm solid var(--colour); border-radius: 50%; display: flex;
  flex: none; font-size: calc(var(--size) * 0.56); height: var(--size); justify-content: center; outline: 0.15mm solid var(--colour);
  outline-offset: 0.7mm; white-space: nowrap; width: var(--size); }
.emblem.long { font-size: calc(var(--size) * 0.32); }
.says { flex: none; padding: 0 ${inset}mm; }
.says:only-child { align-content: safe center; flex: 1; min-width: 0; }
.says p { margin-top: ${gap}mm; }
.text, .flavour { unicode-bidi: plaintext; }
.facts > span { color: #5d5a55; }
.lead-in { color: var(--ink); }
.flavour { color: #55524c; font-style: italic; }
.flavour em { font-style: normal; }
.says .ruled { border-top: 0.15mm solid color-mix(in srgb, var(--colour) 45%, white); padding-top: ${gap}mm; }
.stats { display: flex; flex: none; flex-wrap: wrap; gap: ${gap / 2}mm; justify-content: center; padding: ${gap}mm ${inset}mm 0; }
.stat { background: var(--tint); border-radius: 1.5mm; flex: 0 0 var(--stat); height: ${stat.height}mm; }
.stat b { font-size: ${stat.size}pt; }
.stamp { color: #77736c; display: flex; flex: none; font-size: 5pt; gap: 2mm; height: ${stamp}mm; justify-content: space-between; padding: 1.6mm ${inset}mm 0; white-space: nowrap; }
.stamp span:first-child { overflow: hidden; text-overflow: ellipsis; }
.landscape-card .body { flex-direction: row; }
.landscape-card .art.fixed { flex-basis: var(--art-width); }
.landscape-card .art.fixed > .window { border-bottom-right-radius: 2mm; }
.tile-card .frame { border-color: transparent; overflow: visible; }
.tile-card .head { background: none; padding-bottom: 0; text-align: center; }
.tile-card .costs { left: 0.6mm; position: absolute; top: 0; }
.tile-card .emblem, .tile-card .plate { background: white; }
.tile-card .says { text-align: center; }
.plate { border-radius: 2.5mm; box-shadow: 0 0 0 0.3mm var(--colour); flex: none; }
.corner { color: var(--ink); font-size: 20pt; font-weight: bold; left: 2mm; line-height: 1; position: absolute; text-align: center; top: 2mm; z-index: 1; }
.corner span { display: block; font-weight: bold; }
.corner.turned { inset: auto 2mm 6mm auto; transform: rotate(180deg); }
.playing .art { padding: 6mm 10mm 1mm; }
.playing h2 { color: #5d5a55; font-size: 8pt; font-weight: normal; padding: 0 11mm 1mm; text-align: center; }
.back .frame { align-items: center; border-style: double; border-width: 1.2mm; gap: 6%; justify-content: center; padding: 2mm; text-align: center; }
.back b { color: var(--ink); font-size: 11pt; letter-spacing: 0.14em; text-transform: uppercase; }
.back .frame > i { color: #5d5a55; font-family: Georgia, "Liberation Serif", serif; font-size: 11pt; }
`;
