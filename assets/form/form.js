// A form of answers. The server draws it and judges it; see metrics_ui/web/widgets/form.py for what passes between them.
import { all, one, origin } from "../player/dom.js";
import { onConnected, onOfflineDialog } from "../site/streamlit.js";
import { boxes, moveByKey, textsIn, write } from "./boxes.js";
import { Outbox } from "./outbox.js";

/**
 * @typedef {object} Contents
 * @property {string | null} html Null if it is the one that the last report named.
 * @property {string} htmlName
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
/** @type {Record<string, string>} By name, the HTML that the server knows us to have. */
const known = {};
/** The name of the place for the reply to the button that was last pressed. */
let replyPlace = "";
/** @type {HTMLElement | undefined} */
let lastFocused;

onConnected(() => outbox?.send());
// The form goes on without a network, and says itself what is not yet sent.
onOfflineDialog((close) => {
  if (!lastFocused?.isConnected) return;
  close();
  setTimeout(() => lastFocused?.focus({ preventScroll: true }));
});

/** @type {(element: HTMLElement, html: string) => boolean} Whether it changed. */
function draw(element, html) {
  if (drawn.get(element) === html) return false;
  drawn.set(element, (element.innerHTML = html));
  return true;
}

/** @type {(form: HTMLElement, verdicts: Contents["verdicts"]) => void} A verdict is about one text, and goes when that is edited. */
function showVerdicts(form, verdicts) {
  const texts = textsIn(boxes(form));
  for (const box of boxes(form)) {
    const [text, verdict, words] = verdicts[box.name] ?? [];
    const [holder, applies] = [box.closest(".box"), text === (texts[box.name] ?? "")];
    if (!holder) continue;
    holder.setAttribute("data-verdict", applies ? verdict : "");
    one(holder, ".verdict").textContent = applies ? words : "";
    box.ariaInvalid = String(applies && ["wrong", "unreadable"].includes(verdict));
  }
}

/** @type {(form: HTMLElement, button: HTMLElement, to: Outbox) => void} */
function press(form, button, to) {
  const { action = "", unfinished } = button.dataset;
  const texts = textsIn(boxes(form).filter((box) => !box.readOnly && !box.disabled));
  const hasBlanks = boxes(button.closest("article") ?? form).some((box) => box.required && !texts[box.name]?.trim());
  if (unfinished && hasBlanks && !confirm(unfinished)) return;
  replyPlace = button.closest(".ending")?.querySelector("[data-said]")?.getAttribute("data-said") ?? "";
  to.act(action, texts);
}

/** @type {(form: HTMLElement, isNewQuestion: boolean) => void} */
function showReply(form, isNewQuestion) {
  const places = [replyPlace, `${replyPlace}/done`].map((name) => `[data-said="${name}"]:not(:empty)`);
  const reply = places.map((place) => form.querySelector(place)).find(Boolean);
  if (!isNewQuestion) reply?.scrollIntoView({ block: "nearest" });
  else if (form.getBoundingClientRect().top < 0) form.scrollIntoView();
}

/** @param {{ data: [Contents], parentElement: ShadowRoot, setStateValue: (name: string, value: unknown) => void }} component */
export default function ({ data: [contents], parentElement, setStateValue }) {
  const form = one(parentElement, ".form");
  const answeredAction = outbox?.hear(...contents.heard);
  const isNewOwner = outbox?.owner !== contents.owner;
  if (!outbox || isNewOwner) {
    outbox?.close();
    outbox = new Outbox(contents.owner, contents.store);
  }
  const own = outbox;
  const focused = parentElement.activeElement?.getAttribute("name");
  const isFirst = !drawn.has(form);
  const html = contents.html ?? known[contents.htmlName];
  const isRedrawn = draw(form, html);
  form.lang = contents.lang;

  for (const box of boxes(form)) write(box, own.unsent[box.name] ?? contents.texts[box.name] ?? "");
  showVerdicts(form, contents.verdicts);
  for (const place of all(form, "[data-said]")) draw(place, contents.said[place.dataset.said ?? ""] ?? "");
  if (isRedrawn) {
    for (const box of boxes(form)) if (box.value) box.closest("details")?.setAttribute("open", "");
    all(form, "[name]").find((part) => part.getAttribute("name") === focused)?.focus({ preventScroll: true });
  }
  if (answeredAction) showReply(form, isNewOwner);

  /** @param {import("./outbox.js").Report} report */
  function post(report) {
    known[contents.htmlName] = html;
    if (form.isConnected) setStateValue("report", { ...report, html_name: contents.htmlName });
  }
  own.connect(isFirst, post, (state) => {
    form.dataset.state = state;
    one(form, ".status").textContent = contents.words[state] ?? "";
  });
  form.oninput = (event) => {
    const { name, value } = /** @type {HTMLInputElement} */ (origin(event));
    own.edit(name, value);
    showVerdicts(form, contents.verdicts);
  };
  form.onclick = (event) => {
    const button = origin(event).closest("[data-action]");
    // The second of two taps would land on whatever the first has brought there.
    if (button instanceof HTMLElement && event.detail < 2) press(form, button, own);
  };
  form.onkeydown = (event) => moveByKey(form, event);
  if (!isFirst) return;
  form.addEventListener("focusin", (event) => (lastFocused = origin(event)));
  // What comes after leaving the form may change the question, and this text is for the one on show.
  form.addEventListener("focusout", () => setTimeout(() => parentElement.activeElement ?? outbox?.hurry()));
}
