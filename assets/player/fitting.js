// Keeps the working in sight: as large as its room allows, and scrolled to its focus.
import { all } from "./dom.js";

/** @type {(box: HTMLElement) => boolean} */
const overflows = (box) => box.scrollHeight > box.clientHeight + 1 || box.scrollWidth > box.clientWidth + 1;

const TYPE_STEP = 0.06;

/** @type {Map<string, number>} By kind of box, the size that it last had. After an edit, that is nearly always right. */
const lastSizes = new Map();

/**
 * Gives the box the largest type, in em, at which nothing in it needs scrolling, or else the smallest.
 * @type {(box: HTMLElement, smallest: number, largest: number) => number}
 */
export function fitType(box, smallest, largest) {
  const boxes = [box, ...all(box, ".panel:not(.gone) .scroll")];
  const sizeAt = (/** @type {number} */ rung) => Math.min(smallest + rung * TYPE_STEP, largest);
  const last = lastSizes.get(box.className) ?? Infinity;
  // A binary search, in which each try costs a layout. So the first two are at the last size, and next to it.
  let [low, high] = [0, Math.ceil((largest - smallest) / TYPE_STEP - 1e-6)];
  for (let tries = 0; low < high; tries++) {
    const rung = Math.max(low + 1, Math.min(high, tries < 2 ? last + tries : Math.ceil((low + high) / 2)));
    box.style.fontSize = `${sizeAt(rung)}em`;
    [low, high] = boxes.some(overflows) ? [low, rung - 1] : [rung, high];
  }
  lastSizes.set(box.className, low);
  box.style.fontSize = `${sizeAt(low)}em`;
  return sizeAt(low);
}

/** Where even small type is too tall, the longest tables give way, so that the sentences above them stay in view. */
export function shortenTables(/** @type {HTMLElement} */ stage) {
  for (let tries = 0; tries < 3 && stage.scrollHeight > stage.clientHeight + 1; tries++) {
    const heights = all(stage, ".panel:not(.gone) .scroll").map((box) => box.offsetHeight).sort((a, b) => b - a);
    // Tables above one another share the cut. If they were side by side, the next try takes it all from each.
    let left = stage.clientHeight - stage.scrollHeight;
    const levels = heights.slice(0, tries ? 1 : undefined).map((height, at) => (left += height) / (at + 1));
    stage.style.setProperty("--box-height", `max(7em, ${Math.max(...levels, 0)}px)`);
  }
}

/**
 * Scrolls one of the player's own boxes, never the page, so that the controls stay put.
 * @type {(box: HTMLElement, target: Element | null | undefined) => void}
 */
export function scrollWithin(box, target) {
  if (!target || !overflows(box)) return;
  const [outer, inner] = [box.getBoundingClientRect(), target.getBoundingClientRect()];
  const margin = Math.min(40, (outer.height - inner.height) / 2);
  if (inner.top < outer.top + margin || inner.bottom > outer.bottom - margin) {
    box.scrollTop += inner.top + Math.min(inner.height, outer.height) / 2 - (outer.top + outer.height / 2);
  }
  const pinned = all(box, "tbody th")[0]?.offsetWidth ?? 0;
  if (!target.matches("tr, th") && inner.width < outer.width && (inner.left < outer.left + pinned || inner.right > outer.right)) {
    // With what comes next in sight, so that the box need not move at every step.
    box.scrollLeft += inner.right - outer.right + Math.max(8, (outer.width - pinned - inner.width) / 3);
  }
}

export function bringFocusIntoView(/** @type {HTMLElement} */ stage) {
  const focusIn = (/** @type {HTMLElement} */ box) => box.querySelector(".focus") ?? box.querySelector("[role=checkbox]");
  for (const box of all(stage, ".panel:not(.gone) .scroll")) scrollWithin(box, focusIn(box));
  scrollWithin(stage, all(stage, "td.focus")[0] ?? focusIn(stage));
}
