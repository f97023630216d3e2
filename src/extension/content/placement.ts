import type { Rect } from "./box.js";

const WIDTH = 380;
const GAP = 10;
/** With less room than this, the panel is better off elsewhere. */
const LEAST_HEIGHT = 220;
/** The height of a row of buttons, which is kept clear below the box and in its own corner. */
const BUTTON_ROW = 60;

export interface Place {
  left: number;
  top: number;
  width: number;
  height: number;
}

/** A help desk's Send button is below its box, or beside a box of one line. The panel keeps off both. */
export function panelPlace(box: Rect, wanted: number): Place {
  const { clientWidth: screenWidth } = document.documentElement;
  const width = Math.min(WIDTH, screenWidth - 2 * GAP);
  const endingAt = (left: number, bottom: number): Place => {
    const height = Math.min(wanted, bottom - GAP);
    return { left, top: bottom - height, width, height };
  };
  const aligned = Math.max(GAP, box.right - width);
  const beside = Math.min(Math.max(box.bottom, wanted + GAP), innerHeight - GAP);
  const below = box.bottom + BUTTON_ROW;
  const isOneLine = box.bottom - box.top < BUTTON_ROW;

  if (!isOneLine && screenWidth - box.right >= width + 2 * GAP) return endingAt(box.right + GAP, beside);
  if (box.top >= LEAST_HEIGHT + 2 * GAP) return endingAt(aligned, box.top - GAP);
  if (box.left >= width + 2 * GAP) return endingAt(box.left - GAP - width, beside);
  if (innerHeight - below >= LEAST_HEIGHT + GAP) {
    return { left: aligned, top: below, width, height: Math.min(wanted, innerHeight - below - GAP) };
  }
  // With no room around the box, it covers part of the box itself.
  return endingAt(aligned, Math.min(Math.max(box.bottom - BUTTON_ROW, LEAST_HEIGHT), innerHeight - GAP));
}
