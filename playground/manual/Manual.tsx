import manual from "virtual:manual";
import { computed, signal } from "@preact/signals";
import type { JSX } from "preact";
import { useLayoutEffect } from "preact/hooks";
import type { ManualPage } from "../../build/manual-model.ts";
import { searcherOf } from "./search.ts";
import "./manual.css";

const hash = signal(location.hash);
const query = signal("");
/** Where the window is too narrow for the contents beside the page. */
const areContentsOpen = signal(false);
/** The index is made when it is first needed. */
const searcher = computed(() => searcherOf(manual.pages));

addEventListener("hashchange", () => (hash.value = location.hash));

function pageAt(address: string): ManualPage | undefined {
  return manual.pages.find((page) => page.address === address);
}

function Results(): JSX.Element {
  const found = searcher.value(query.value);
  if (found.length === 0) return <p class="note">Nothing in the manual has all those words.</p>;
  return (
    <ol class="manual-results plain-list" aria-label="Results">
      {found.map(({ address, page, heading, excerpt: [before, match, after] }) => (
        <li key={address}>
          <a href={`#${address}`} onClick={closeContents}>
            <strong>{page === heading ? page : `${page} › ${heading}`}</strong>
            <span class="note">
              {before}
              <mark>{match}</mark>
              {after}
            </span>
          </a>
        </li>
      ))}
    </ol>
  );
}

function closeContents(): void {
  areContentsOpen.value = false;
}

function Entry({ page, isOpen }: { page: ManualPage; isOpen: boolean }): JSX.Element {
  return (
    <li>
      <a href={`#${page.address}`} aria-current={isOpen ? "page" : undefined} onClick={closeContents}>
        {page.title}
      </a>
      {isOpen && (
        <ol class="plain-list">
          {page.sections
            .filter(({ level }) => level === 2)
            .map(({ address, heading }) => (
              <li key={address}>
                <a href={`#${address}`} onClick={closeContents}>
                  {heading}
                </a>
              </li>
            ))}
        </ol>
      )}
    </li>
  );
}

function Contents({ open }: { open: ManualPage | undefined }): JSX.Element {
  return (
    <>
      {manual.contents.map(({ heading, pages }) => (
        <section key={heading}>
          <h2 class="eyebrow">{heading}</h2>
          <ol class="plain-list">
            {pages
              .flatMap((address) => pageAt(address) ?? [])
              .map((page) => (
                <Entry key={page.address} page={page} isOpen={page === open} />
              ))}
          </ol>
        </section>
      ))}
    </>
  );
}

/** Goes to the heading that the address names, once the pictures above it have taken their room. */
async function showHeading(address: string): Promise<void> {
  await Promise.allSettled([...document.images].map((image) => image.decode()));
  if (address === location.hash) document.getElementById(address.slice(1))?.scrollIntoView();
}

export function Manual(): JSX.Element {
  const page = pageAt(hash.value.slice(1).split("/")[0] ?? "") ?? manual.pages[0];
  useLayoutEffect(() => {
    document.title = `${page?.title} · houserules`;
    scrollTo(0, 0);
    void showHeading(hash.peek());
  }, [page]);
  return (
    <div class="manual" data-contents={areContentsOpen.value || undefined}>
      <header class="manual-bar hstack">
        <a class="manual-brand hstack" href="#index">
          <img src="./icon.svg" alt="" width="26" height="26" />
          <span>The houserules manual</span>
        </a>
        <input
          type="search"
          class="field"
          aria-label="Search the manual"
          placeholder="Search"
          value={query.value}
          onInput={({ currentTarget }) => {
            query.value = currentTarget.value;
            areContentsOpen.value = query.value !== "";
          }}
        />
        <button
          type="button"
          class="button"
          aria-expanded={areContentsOpen.value}
          onClick={() => (areContentsOpen.value = !areContentsOpen.value)}
        >
          Contents
        </button>
      </header>
      <nav class="manual-contents" aria-label="Contents">
        {query.value.trim() === "" ? <Contents open={page} /> : <Results />}
      </nav>
      {/* biome-ignore lint/security/noDangerouslySetInnerHtml: the build makes it from the project's own manual */}
      <main class="manual-page" dangerouslySetInnerHTML={{ __html: page?.html ?? "" }} />
    </div>
  );
}
