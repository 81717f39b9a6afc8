import { h, render } from "preact";
import "../../../playground/ui/theme.css";
import { Table } from "../../../playground/table/Table.tsx";

// A table with no rules behind it, as on a phone: it is handed scenes, and notes what is clicked.

const frame = document.getElementById("frame")!;
const clicks: string[] = [];

function show(scene, width, height) {
  Object.assign(frame.style, { width: `${width}px`, height: `${height}px` });
  const onChoose = (option, seat) => clicks.push(`${seat} chooses ${option}`);
  const onWhyNot = (option, seat) => clicks.push(`${seat} asks about ${option}`);
  render(h(Table, { scene, onChoose, onWhyNot, key: width }), frame);
}

/** Whether a finger could land on some part of it. A card in a fan shows only its left edge. */
function isExposed(element) {
  const { x, y, width, height } = element.getBoundingClientRect();
  return [0.5, 0.1].some((across) => document.elementFromPoint(x + width * across, y + height / 2) === element);
}

function faultsOf(scene, width, height) {
  show(scene, width, height);
  const buttons = [...frame.querySelectorAll<HTMLElement>("[data-option]")];
  const room = frame.querySelector(".table-room")!;
  const faults = [
    room.scrollWidth > room.clientWidth && "the table scrolls sideways",
    frame.scrollHeight > height && "the table is taller than its frame",
    !buttons.some(isExposed) && "no option is in sight",
  ];
  for (const { option } of scene.question.offers) {
    const isInReach = buttons.some((button) => {
      if (button.dataset.option !== option) return false;
      button.scrollIntoView({ block: "nearest" });
      return isExposed(button);
    });
    faults.push(!isInReach && `${option} cannot be clicked`);
  }
  return faults.filter(Boolean).map((fault) => `${scene.title}, ${scene.question.choice}, ${width} px: ${fault}`);
}

Object.assign(window, { show, faultsOf, clicks });
