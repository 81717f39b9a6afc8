import { expect, it } from "vitest";
import { CARD_SIZES } from "../../../dsl/model/card-design.ts";
import { openPlayground } from "../../support/browser.ts";
import { pageOf, printed, printedFrom } from "../../support/printing.ts";

const PHRASES = [
  "Wyrm ate it. ",
  "**WOW, MUMMY** {coin}{coin} ",
  "对一名玩家造成2点伤害。",
  "קח 2 קלפים, ואז זרוק. ",
  "Жёлтый щит ",
  "🪙🪙 👩‍👩‍👧 ",
  "Donaudampfschifffahrt",
  "One\\n",
];
const ROWS = PHRASES.flatMap((phrase, at) =>
  [1, 6, 14, 28, 60].map(
    (times) =>
      `    c${at}_${times}: { name: "${phrase.repeat(1 + (times % 3))}${at}.${times}", cost: "${["1", "2 {wood}", "three or four gold"][times % 3]}", sort: Beast, power: "+${times}", wits: 1d6, text: "${phrase.repeat(times)}", quote: "${phrase}", art: ${times % 4 === 2 ? "gone.png" : "none"} }`,
  ),
);

function designed(template, size) {
  const places = "cost: cost, type: sort, stats: [power, wits], text: text, flavour: quote";
  const layout = `layout: { art: { card: art }, cards: { card: { template: ${template}, ${places} } } }`;
  return printedFrom({ yaml: `cards:\n  card:\n${ROWS.join("\n")}\n${layout}` }, { size, frontsOnly: true });
}

// The size of type is worked out without a browser, so one is asked whether each text that was said to fit does.
it("keeps on its card every text that it does not warn of, in any template, size and script", async () => {
  const { poker, mini, tarot, square } = CARD_SIZES;
  const printouts = [
    printed("infection2", { language: "it", players: 4 }),
    printed("intrigue-city", { language: "it", players: 2, size: mini }),
    designed("text", poker),
    designed("art", mini),
    designed("art", tarot),
    designed("landscape", poker),
    designed("tile", square),
  ];
  const page = await (await openPlayground({ withoutOdds: true })).context().newPage();
  await page.emulateMedia({ media: "print" });
  for (const printout of printouts) {
    await page.setContent(pageOf(printout, "cards"));
    const overfull = await page
      .locator(".card.front")
      .evaluateAll((cards) =>
        cards
          .filter((card) =>
            [...card.querySelectorAll(".frame, .body, .art, .says, .stat")].some(
              (part) => part.scrollHeight > part.clientHeight + 1 || part.scrollWidth > part.clientWidth + 1,
            ),
          )
          .map((card) => card.getAttribute("data-card")),
      );
    const warned = printout.printed.filter(({ name }) =>
      printout.warnings.some(({ message }) => message.includes(`\`${name}\``)),
    );
    expect(overfull.filter((key) => !warned.some((card) => card.key === key))).toEqual([]);
    expect(warned.filter(({ key }) => /_[16]$/.test(key))).toEqual([]);
  }
});
