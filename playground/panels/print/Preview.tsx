import { useSignal } from "@preact/signals";
import type { JSX, RefObject, TargetedEvent } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

/** The widest paper and a little of the desk, in pixels. */
const PAGE_WIDTH = 860;

interface Props {
  title: string;
  html: string;
  frame: RefObject<HTMLIFrameElement | null>;
}

/** Shrinks the pages to the panel. The frame may open the print dialog when asked to, but can run no script. */
export function Preview({ title, html, frame }: Props): JSX.Element {
  const desk = useRef<HTMLDivElement>(null);
  const scale = useSignal(1);
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([entry]) => {
      if (entry?.contentRect.width) scale.value = Math.min(1, entry.contentRect.width / PAGE_WIDTH);
    });
    if (desk.current) observer.observe(desk.current);
    return () => observer.disconnect();
  }, []);
  // A redrawn document opens where the last one was being read.
  const place = useRef({ title, top: 0 });
  if (place.current.title !== title) place.current = { title, top: 0 };
  const restoreScroll = ({ currentTarget: { contentWindow } }: TargetedEvent<HTMLIFrameElement>): void => {
    contentWindow?.scrollTo(0, place.current.top);
    contentWindow?.addEventListener("scroll", () => (place.current.top = contentWindow.scrollY));
  };
  return (
    <div class="print-desk" ref={desk} style={{ "--scale": scale.value }}>
      {/* A new frame for each document, since loading into an old one would add to the browser's history. */}
      <iframe
        key={html}
        ref={frame}
        title={title}
        sandbox="allow-same-origin allow-modals"
        srcdoc={html}
        onLoad={restoreScroll}
      />
    </div>
  );
}
