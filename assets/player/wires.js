// Lays the lines between elements of the picture, once the browser has placed those.
import { all } from "./dom.js";

/** @typedef {{ left: number, right: number, top: number, bottom: number, x: number, y: number, isRun: boolean }} End */

/**
 * The box around a run of elements, in its layer's coordinates. Of a run that wraps, the first line.
 * @type {(elements: HTMLElement[], layer: DOMRect) => End}
 */
function endOf(elements, layer) {
  const boxes = elements.map((element) => element.getBoundingClientRect());
  const line = boxes.filter((box) => box.top < boxes[0].bottom && box.bottom > boxes[0].top);
  const left = Math.min(...line.map((box) => box.left)) - layer.left;
  const right = Math.max(...line.map((box) => box.right)) - layer.left;
  const [top, bottom] = [boxes[0].top - layer.top, boxes[0].bottom - layer.top];
  return { left, right, top, bottom, x: (left + right) / 2, y: (top + bottom) / 2, isRun: line.length > 1 };
}

/** @type {(x: number, y: number, angle: number, em: number) => string} */
function arrowhead(x, y, angle, em) {
  const barb = (/** @type {number} */ turn) => `${x - 0.4 * em * Math.cos(angle + turn)} ${y - 0.4 * em * Math.sin(angle + turn)}`;
  return `M${barb(0.55)}L${x} ${y}L${barb(-0.55)}`;
}

/** From centre to centre, stopping short of what the two hold. @type {(a: End, b: End, em: number, isArrow: boolean) => string} */
function straight(a, b, em, isArrow) {
  const angle = Math.atan2(b.y - a.y, b.x - a.x);
  const [dx, dy] = [0.6 * em * Math.cos(angle), 0.55 * em * Math.sin(angle)];
  return `M${a.x + dx} ${a.y + dy}L${b.x - dx} ${b.y - dy}` + (isArrow ? arrowhead(b.x - dx, b.y - dy, angle, em) : "");
}

/** Between two lines of the picture, or arching over one. @type {(a: End, b: End, em: number, isArrow: boolean) => string} */
function curved(a, b, em, isArrow) {
  const [goesDown, goesUp, gap] = [b.top >= a.bottom, b.bottom <= a.top, 0.15 * em];
  const [from, to] = [goesDown ? a.bottom + gap : a.top - gap, goesUp ? b.bottom + gap : b.top - gap];
  const bend = goesDown || goesUp ? (from + to) / 2 : Math.min(from, to) - Math.min(2 * em, 0.7 * em + Math.abs(a.x - b.x) / 8);
  const brace = (/** @type {End} */ end, /** @type {number} */ y) => (end.isRun ? `M${end.left + gap} ${y}H${end.right - gap}` : "");
  const head = isArrow ? arrowhead(b.x, to, Math.atan2(to - bend, 0.06 * (b.x - a.x)), em) : "";
  return `${brace(a, from)}M${a.x} ${from}C${a.x} ${bend} ${isArrow ? b.x - 0.06 * (b.x - a.x) : b.x} ${bend} ${b.x} ${to}${head}${brace(b, to)}`;
}

/** @type {(box: HTMLElement, side: string) => Record<string, HTMLElement[]>} */
function endsByWire(box, side) {
  /** @type {Record<string, HTMLElement[]>} */
  const ends = {};
  for (const element of all(box, `[data-${side}]`)) {
    for (const wire of String(element.dataset[side]).split(" ")) (ends[wire] ??= []).push(element);
  }
  return ends;
}

export function layWires(/** @type {HTMLElement} */ stage) {
  // All are measured before any is drawn, since drawing one would have the browser lay the page out again.
  const paths = all(stage, ".panel:not(.gone) .wires").flatMap((layer) => {
    const box = /** @type {HTMLElement} */ (layer.parentElement);
    const [corner, em] = [layer.getBoundingClientRect(), Number.parseFloat(getComputedStyle(box).fontSize)];
    const ends = [endsByWire(box, "from"), endsByWire(box, "to")];
    return all(layer, ".wire:not(.gone, .pending)").map((wire) => {
      const [a, b] = ends.map((byWire) => endOf(byWire[String(wire.dataset.wire)], corner));
      return { wire, path: (wire.matches(".straight") ? straight : curved)(a, b, em, wire.matches(".arrow")) };
    });
  });
  for (const { wire, path } of paths) if (wire.getAttribute("d") !== path) wire.setAttribute("d", path);
}
