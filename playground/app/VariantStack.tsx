import { computed } from "@preact/signals";
import type { JSX } from "preact";
import { fileName } from "../../dsl/source.ts";
import { IconButton } from "../ui/controls.tsx";
import { Icon } from "../ui/Icon.tsx";
import { Popover } from "../ui/Popover.tsx";
import { edited, houseRule, isReadOnly, language } from "../workspace/state.ts";
import { aboutOf, titleOf } from "../workspace/titles.ts";
import { moveVariant, offeredVariants, switchOff, switchOn, workOn } from "../workspace/variants.ts";

const titles = computed(() => {
  const { texts, variants } = edited.value;
  return new Map([...offeredVariants.value, ...variants].map((path) => [path, titleOf(texts, path, language.value)]));
});

/** Everyone's first house rule has the same name, so namesakes are told apart by their files. */
function title(path: string): string {
  const own = titles.value.get(path) ?? "";
  return [...titles.value.values()].filter((each) => each === own).length > 1 ? `${own} (${fileName(path)})` : own;
}

function Offer({ path }: { path: string }): JSX.Element {
  const { texts, variants } = edited.value;
  const at = variants.indexOf(path);
  const mover = (by: -1 | 1, word: string): JSX.Element => (
    <IconButton
      icon={by < 0 ? "up" : "down"}
      label={`Apply ${title(path)} ${word}`}
      disabled={variants[at + by] === undefined}
      onClick={() => moveVariant(path, by)}
    />
  );
  return (
    <li class="variant-option">
      <label class="choice">
        <input
          type="checkbox"
          aria-label={title(path)}
          checked={at >= 0}
          onChange={() => (at >= 0 ? switchOff(path) : switchOn(path))}
        />
        <span>
          {title(path)}
          <small>{aboutOf(texts, path, language.value)}</small>
        </span>
      </label>
      {at >= 0 && variants.length > 1 && (
        <span class="variant-order">
          <span class="badge figure" title="Its place in the stack. A later one has the last word.">
            {at + 1}
          </span>
          {mover(-1, "earlier")}
          {mover(1, "later")}
        </span>
      )}
    </li>
  );
}

function Chip({ path }: { path: string }): JSX.Element {
  const isHouseRule = path === houseRule.value;
  const hint = isReadOnly(path)
    ? "Open it"
    : isHouseRule
      ? "Your tweaks go into this one"
      : "Open it, and put tweaks into it";
  return (
    <li class={`variant-chip${isHouseRule ? " current" : ""}`}>
      <button type="button" aria-pressed={isHouseRule} title={hint} onClick={() => workOn(path)}>
        {isHouseRule && <Icon name="pencil" />}
        <span class="truncate">{title(path)}</span>
      </button>
      <button type="button" aria-label={`Switch off ${title(path)}`} onClick={() => switchOff(path)}>
        <Icon name="close" />
      </button>
    </li>
  );
}

/** The variants that are on, in the order that they apply. */
export function VariantStack(): JSX.Element {
  const { variants } = edited.value;
  const offered = [...new Set([...offeredVariants.value, ...variants])];
  // The bar is there even with nothing in it, so that the grid does not jump when a first tweak makes a house rule.
  if (offered.length === 0) return <p class="variant-stack hstack note">No house rule is on</p>;
  return (
    <div class="variant-stack hstack">
      <Popover
        label="Variants"
        align="left"
        button={{ class: "button small" }}
        face={
          <>
            Variants<span class="muted figure">{offered.length}</span>
            <Icon name="down" />
          </>
        }
      >
        <ul class="variant-list plain-list">
          {offered.map((path) => (
            <Offer key={path} path={path} />
          ))}
        </ul>
      </Popover>
      {variants.length === 0 && <span class="note">None is on</span>}
      <ol aria-label="Variants that are on">
        {variants.map((path) => (
          <Chip key={path} path={path} />
        ))}
      </ol>
    </div>
  );
}
