// A form of answers. The server draws it and judges it; see metrics_ui/web/widgets/form.py for what passes between them.
import { all, one, origin } from "../player/dom.js";
import { onConnected } from "../site/streamlit.js";
import { boxes, moveByKey, textsIn, write } from "./boxes.js";
import { Outbox } from "./outbox.js";

/**
 * @typedef {object} Contents
 * @property {string} html
 * @property {string} lang
 * @property {string} owner
 * @property {import("./boxes.js").Texts} texts As the server has them.
 * @property {Record<string, [text: string, verdict: string, words: string]>} verdicts
 * @property {Record<string, string>} said HTML, by the name of its place.
 * @property {[id: string, isKept: boolean]} heard
 * @property {Record<string, string>} words For each state of the outbox.
 * @property {import("./outbox.js").Store} store
 */

/** @type {WeakMap<Element, string>} Writing the same HTML again would take the focus, and read it out again. */
const drawn = new WeakMap();
/** @type {Outbox | undefined} */
let outbox;
onConnected(() => outbox?.send());

/** @type {(element: HTMLElement, html: string) => boolean} Whether it changed. */
function draw(element, html) {
  if (drawn.get(element) === html) return false;
  drawn.set(element, (element.innerHTML = html));
  return true;
}

/** @type {(form: HTMLElement, verdicts: Contents["verdicts"]) => void} A verdict is about one text, and goes when that is edited. */
function showVerdicts(form, verdicts) {
  for (const box of boxes(form)) {
    const [text, verdict, words] = verdicts[box.name] ?? [];
    const [holder, applies] = [box.closest(".box"), text === box.value];
    if (!holder) continue;
    holder.setAttribute("data-verdict", applies ? verdict : "");
    one(holder, ".verdict").textContent = applies ? words : "";
    box.ariaInvalid = String(applies && ["wrong", "unreadable"].includes(verdict));
  }
}

/** @type {(form: HTMLElement, button: HTMLElement, to: Outbox) => void} */
function press(form, { dataset: { action = "", unfinished } }, to) {
  const texts = textsIn(form);
  const hasBlanks = boxes(form).some((box) => box.required && !texts[box.name]?.trim());
  if (unfinished && hasBlanks && !confirm(unfinished)) return;
  to.act(action, texts);
}

/** @type {(form: HTMLElement, action: string, isRedrawn: boolean) => void} The reply is a note, or else a new question. */
function showReply(form, action, isRedrawn) {
  const ending = all(form, "[data-action]").find(({ dataset }) => dataset.action === action)?.closest(".ending");
  const question = ending?.closest("article") ?? form;
  if (ending && !isRedrawn) one(ending, "[data-said]").scrollIntoView({ block: "nearest" });
  else if (question.getBoundingClientRect().top < 0) question.scrollIntoView();
}

/** @param {{ data: [Contents], parentElement: ShadowRoot, setStateValue: (name: string, value: unknown) => void }} component */
export default function ({ data: [contents], parentElement, setStateValue }) {
  const form = one(parentElement, ".form");
  const answeredAction = outbox?.hear(...contents.heard);
  if (outbox?.owner !== contents.owner) {
    outbox?.close();
    outbox = new Outbox(contents.owner, contents.store);
  }
  const own = outbox;
  const focused = parentElement.activeElement?.getAttribute("name");
  const isFirst = !drawn.has(form);
  const isRedrawn = draw(form, contents.html);
  form.lang = contents.lang;

  for (const box of boxes(form)) write(box, own.unsent[box.name] ?? contents.texts[box.name] ?? "");
  showVerdicts(form, contents.verdicts);
  for (const place of all(form, "[data-said]")) draw(place, contents.said[place.dataset.said ?? ""] ?? "");
  if (isRedrawn) {
    for (const box of boxes(form)) if (box.value) box.closest("details")?.setAttribute("open", "");
    all(form, "[name]").find((part) => part.getAttribute("name") === focused)?.focus({ preventScroll: true });
  }
  if (answeredAction) showReply(form, answeredAction, isRedrawn);

  own.connect(isFirst, (report) => setStateValue("report", report), (state) => {
    form.dataset.state = state;
    for (const status of all(form, ".status")) status.textContent = contents.words[state] ?? "";
  });
  form.oninput = (event) => {
    const { name, value } = /** @type {HTMLInputElement} */ (origin(event));
    own.edit(name, value);
    showVerdicts(form, contents.verdicts);
  };
  form.onclick = (event) => {
    const button = origin(event).closest("[data-action]");
    if (button instanceof HTMLElement) press(form, button, own);
  };
  form.onkeydown = (event) => moveByKey(form, event);
}
