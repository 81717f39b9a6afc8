import type { JSX } from "preact";

/** A message whose names stand in backticks. */
export function TextWithCode({ text }: { text: string }): JSX.Element {
  return <>{text.split(/`([^`]+)`/).map((piece, at) => (at % 2 === 1 ? <code key={at}>{piece}</code> : piece))}</>;
}
