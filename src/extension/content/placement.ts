import type { Rect } from "./box.js";

const WIDTH = 380;
const GAP = 10;
/** With less room than this, the panel is better off elsewhere. */
const LEAST_HEIGHT = 260;

export interface Place {
  left: number;
  top: number;
  width: number;
  height: number;
}

/** Beside or above the box if it can be, since a help desk's Send button is usually below it. */
export function panelPlace(box: Rect, wanted: number): Place {
  const { clientWidth: screenWidth } = document.documentElement;
  const width = Math.min(WIDTH, screenWidth - 2 * GAP);
  const endingAt = (left: number, bottom: number): Place => {
    const height = Math.min(wanted, bottom - GAP);
    return { left, top: bottom - height, width, height };
  };
  const aligned = Math.max(GAP, box.right - width);
  const besideBottom = Math.min(Math.max(box.bottom, wanted + GAP), innerHeight - GAP);

  if (screenWidth - box.right >= width + 2 * GAP) return endingAt(box.right + GAP, besideBottom);
  if (box.top >= Math.min(wanted, LEAST_HEIGHT) + 2 * GAP) return endingAt(aligned, box.top - GAP);
  if (box.left >= width + 2 * GAP) return endingAt(box.left - GAP - width, besideBottom);
  // At the far side of the screen it covers the least of the box and the buttons under it.
  const isTall = innerHeight - box.bottom < LEAST_HEIGHT;
  return endingAt(
    aligned,
    isTall ? Math.max(box.bottom - 4 * GAP, Math.min(LEAST_HEIGHT, innerHeight)) : innerHeight - GAP,
  );
}
