import { signal } from "@preact/signals";

interface Question {
  title: string;
  text?: string;
  /** Such as the files that it is about. */
  items?: readonly string[];
  /** The label of the button that goes ahead. */
  yes: string;
  /** The label of a button for another way ahead, which answers `OTHER_ANSWER`. */
  other?: string;
  isDangerous?: boolean;
  /** A line to fill in. `faultOf` says why an answer will not do. */
  field?: { label: string; start: string; faultOf(answer: string): string | undefined };
}

export const OTHER_ANSWER = "other";

export const openQuestion = signal<(Question & { answer(text: string | undefined): void }) | undefined>(undefined);

/** Asks in a dialog. Gives what was filled in, or undefined if the visitor backed out. */
export function ask(question: Question): Promise<string | undefined> {
  openQuestion.peek()?.answer(undefined);
  return new Promise((resolve) => {
    const answer = (text: string | undefined): void => {
      openQuestion.value = undefined;
      resolve(text);
    };
    openQuestion.value = { ...question, answer };
  });
}

export async function confirmed(question: Question): Promise<boolean> {
  return (await ask(question)) !== undefined;
}
