// Reading and writing a form's boxes, and moving among them as in a spreadsheet.
import { all, origin } from "../player/dom.js";

/** @typedef {Record<string, string>} Texts By the box's name. */

/** @type {(parent: ParentNode) => HTMLInputElement[]} */
export const boxes = (parent) => /** @type {HTMLInputElement[]} */ (all(parent, "input, textarea"));

/** @type {(among: HTMLInputElement[]) => Texts} */
export function textsIn(among) {
  const filled = among.filter((box) => (box.type === "radio" ? box.checked : box.value));
  return Object.fromEntries(filled.map((box) => [box.name, box.value]));
}

/** @type {(box: HTMLInputElement, text: string) => void} The same text is not written again, for the caret's sake. */
export function write(box, text) {
  if (box.type === "radio") box.checked = box.value === text;
  else if (box.value !== text) box.value = text;
}

/** @type {(box: HTMLInputElement, rows: number) => HTMLInputElement | null | undefined} */
function inSameColumn(box, rows) {
  const [table, row, cell] = [box.closest("table"), box.closest("tr"), box.closest("td")];
  return row && cell && table?.rows[row.rowIndex + rows]?.cells[cell.cellIndex]?.querySelector("input");
}

/** @type {(form: HTMLElement, event: KeyboardEvent) => void} Enter goes on, and from the last box presses the usual button. */
export function moveByKey(form, event) {
  const box = origin(event);
  if (!(box instanceof HTMLInputElement) || box.type === "radio" || event.isComposing || event.shiftKey) return;
  const question = box.closest("article") ?? form;
  const reachable = boxes(question).filter((other) => !other.closest("details:not([open])"));
  const [before, after] = [-1, 1].map((by) => reachable[reachable.indexOf(box) + by]);
  const isEnding = !after || event.ctrlKey || event.metaKey;
  if (event.key === "Enter" && isEnding) return all(question, ".usual")[0]?.click();
  const target = {
    Enter: after,
    ArrowUp: inSameColumn(box, -1) ?? before,
    ArrowDown: inSameColumn(box, 1) ?? after,
    ArrowLeft: box.selectionStart === 0 && before,
    ArrowRight: box.selectionEnd === box.value.length && after,
  }[event.key];
  if (!target || event.altKey) return;
  event.preventDefault();
  target.focus();
  target.select();
}
