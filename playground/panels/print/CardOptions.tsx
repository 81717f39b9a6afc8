import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { CARD_SIZE_HINT, CARD_SIZES, cardSizeNamed } from "../../../dsl/model.ts";
import { capitalised } from "../../../dsl/source.ts";
import { USUAL_BLEED } from "../../../workshop/print-files.ts";
import { Checkbox, Select } from "../../ui/controls.tsx";
import { TextWithCode } from "../../ui/TextWithCode.tsx";
import { progress, saveCardImages, saveDecks } from "./downloads.ts";
import { bleed, frontsOnly, size } from "./state.ts";

const SIZES: [string, string][] = [
  ["", "The game's own size"],
  ...Object.entries(CARD_SIZES).map(([id, { width, height }]): [string, string] => [
    id,
    `${capitalised(id)}, ${width} × ${height} mm`,
  ]),
  ["other", "Another size…"],
];
const BLEEDS = [
  [0, "No bleed"],
  [USUAL_BLEED, `${USUAL_BLEED} mm bleed`],
  [3.175, "⅛ inch bleed"],
] as const;
const WHOLE_PATH = /^(?:[a-z]:[\\/]|[\\/]|https?:\/\/|file:\/\/)/i;

const pickedSize = signal("");
const typedSize = signal("2.5 x 3.5 in");
const isExportingDecks = signal(false);
const deckFolder = signal("");

function pickSize(picked: string, typed: string): void {
  [pickedSize.value, typedSize.value] = [picked, typed];
  size.value = picked === "other" ? (cardSizeNamed(typed) ?? size.value) : cardSizeNamed(picked);
}

function DeckExport(): JSX.Element {
  // Windows copies a path with quotes around it.
  const folder = deckFolder.value.trim().replace(/^"(.*)"$/, "$1");
  const isUnclear = folder !== "" && !WHOLE_PATH.test(folder);
  return (
    <div class="print-decks">
      <div class="row">
        <input
          class="field small"
          aria-label="Where you will unzip the deck sheets"
          aria-invalid={isUnclear}
          placeholder="C:\Users\me\Documents\my-decks"
          value={deckFolder.value}
          onInput={({ currentTarget }) => (deckFolder.value = currentTarget.value)}
        />
        <button
          type="button"
          class="button small"
          disabled={isUnclear || progress.value !== undefined}
          onClick={() => void saveDecks(folder)}
        >
          {folder === "" ? "Download just the sheets" : "Download sheets and saved object"}
        </button>
      </div>
      <p class="muted">
        A saved object brings in every deck at once. For one, give the whole path of the folder where you will unzip the
        sheets, or their address on the web.
      </p>
    </div>
  );
}

export function CardOptions(): JSX.Element {
  const isOther = pickedSize.value === "other";
  const isUnclear = isOther && !cardSizeNamed(typedSize.value);
  return (
    <>
      <div class="row">
        <Select
          label="Card size"
          options={SIZES}
          value={pickedSize.value}
          onPick={(picked) => pickSize(picked, typedSize.value)}
        />
        {isOther && (
          <input
            class="field small print-size"
            aria-label="Width and height"
            aria-invalid={isUnclear}
            value={typedSize.value}
            onInput={({ currentTarget }) => pickSize("other", currentTarget.value)}
          />
        )}
        <Select<number>
          label="Bleed"
          options={BLEEDS}
          value={bleed.value}
          onPick={(picked) => (bleed.value = picked)}
        />
        <Checkbox isOn={frontsOnly.value} onChange={(isOn) => (frontsOnly.value = isOn)}>
          Fronts only
        </Checkbox>
      </div>
      {isUnclear && (
        <p class="print-summary notice warning">
          <TextWithCode text={`${capitalised(CARD_SIZE_HINT)}.`} />
        </p>
      )}
      <div class="row">
        <button
          type="button"
          class="button small"
          title="A PNG of each card, at 300 dpi"
          disabled={progress.value !== undefined}
          onClick={() => void saveCardImages()}
        >
          Download card images
        </button>
        <button
          type="button"
          class="button small"
          aria-expanded={isExportingDecks.value}
          onClick={() => (isExportingDecks.value = !isExportingDecks.value)}
        >
          For Tabletop Simulator…
        </button>
      </div>
      {isExportingDecks.value && <DeckExport />}
    </>
  );
}
