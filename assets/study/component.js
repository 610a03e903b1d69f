// Shows a lesson's explanation or its questions. A choice sends `answered`, with the question's number and the verdict.
import { one } from "../player/dom.js";

/** @type {WeakMap<HTMLElement, string>} Writing the same text again would clear the learner's choices. */
const written = new WeakMap();

/** @param {{ data: [{ html: string, lang: string }], parentElement: ShadowRoot }} component */
export default function ({ data: [{ html, lang }], parentElement }) {
  const prose = one(parentElement, ".prose");
  if (written.get(prose) !== html) Object.assign(prose, { innerHTML: html, lang });
  written.set(prose, html);
  prose.onchange = ({ target }) => {
    const { name, value } = /** @type {HTMLInputElement} */ (target);
    const detail = { question: Number(name), isRight: value === "right" };
    prose.dispatchEvent(new CustomEvent("answered", { detail, bubbles: true, composed: true }));
  };
}
