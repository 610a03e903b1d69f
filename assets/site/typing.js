// Results follow as one types. Streamlit by itself sends a text only when its field is left.
import { PAGE_LINK, isRunning, sendText } from "./streamlit.js";

/** The key of such a field ends in "/live": see fields.py. */
const LIVE_BOX = '[class*="st-key-"]:is([class*="-live "], [class$="-live"])';
const LIVE_FIELD = `${LIVE_BOX} :is(input, textarea)`;
const PAUSE_MS = 30;
const LONG_PAUSE_MS = 800;
const PATIENCE_MS = 500;
const GRACE_MS = 400;

/** @param {number} ms */
const pause = (ms) => new Promise((done) => setTimeout(done, ms));

/** @typedef {{ note: string, untilPause: boolean } | null} Hold Why the last result still stands: see drafts.py. */

/** Sending a number rewrites it, or refuses it in red. So 0.0, on the way to 0.05, is not sent. */
function isReady(/** @type {HTMLInputElement} */ { type, value, validity }) {
  return type !== "number" || (String(Number(value)) === value && !validity.rangeUnderflow && !validity.rangeOverflow);
}

/**
 * @param {(isTyping: boolean) => void} tellServer
 * @returns {(hold: Hold) => void} Takes the server's answer.
 */
export function followTyping(tellServer) {
  let [keystrokes, pausing, isTypingToServer] = [0, 0, false];
  /** @type {HTMLInputElement | null} The field that is being typed in. */
  let field = null;
  /** @type {Hold} */
  let hold = null;
  const note = Object.assign(document.createElement("div"), { className: "draft-note", role: "status" });

  /** The server hears that the typing is over only if it waits for that, since telling it costs a run. */
  function answerHold() {
    clearTimeout(pausing);
    if (!hold || !field) note.remove();
    else if (note.parentElement !== field.closest(LIVE_BOX)) field.closest(LIVE_BOX)?.append(note);
    if (!hold) return;
    note.textContent = hold.note;
    if (!field) tellServer((isTypingToServer = false));
    else if (hold.untilPause) pausing = setTimeout(stopTyping, LONG_PAUSE_MS);
  }

  function stopTyping() {
    field = null;
    answerHold();
  }

  document.addEventListener("input", async ({ target }) => {
    if (!(target instanceof Element) || !target.matches(LIVE_FIELD)) return;
    const [own, edited] = [++keystrokes, /** @type {HTMLInputElement} */ (target)];
    field = edited;
    answerHold();
    await pause(PAUSE_MS);
    // A new text would only interrupt the run that is under way, so a busy server is sent fewer.
    for (let waited = 0; isRunning() && waited < PATIENCE_MS; waited += 10) await pause(10);
    if (own !== keystrokes || edited !== field || !isReady(edited)) return;
    await sendText(edited);
    if (!isTypingToServer) tellServer((isTypingToServer = true));
  }, true);
  // Going to another window is not leaving the field.
  document.addEventListener("focusout", () => field && field !== document.activeElement && stopTyping(), true);
  document.addEventListener("keydown", ({ key, isTrusted, isComposing, ctrlKey, metaKey }) => {
    if (key === "Enter" && isTrusted && !isComposing && (ctrlKey || metaKey || field?.matches("input"))) stopTyping();
  }, true);
  return (answer) => {
    hold = answer;
    answerHold();
  };
}

// Half an emoji, from a text that was cut short, would make the server refuse every request until the page is reloaded.
export function mendPastedText() {
  document.addEventListener("input", (event) => {
    // Not for typing: Windows may type an emoji one half at a time.
    if (!(event instanceof InputEvent && event.inputType.startsWith("insertFrom"))) return;
    const field = event.target;
    if (!(field instanceof HTMLInputElement || field instanceof HTMLTextAreaElement)) return;
    const halves = [...field.value.matchAll(/\p{Surrogate}/gu)];
    for (const { index } of halves.reverse()) field.setRangeText("", index, index + 1);
  }, true);
}

// Streamlit drops a text if a link is followed in the instant that it is sent. So a tap straight after typing waits.
export function holdLinksUntilTextIsSent() {
  let isEdited = false;
  let leftAt = -Infinity;
  document.addEventListener("input", ({ target }) => {
    isEdited = target instanceof Element && target.matches("textarea, input");
  }, true);
  document.addEventListener("focusout", () => {
    if (isEdited) leftAt = performance.now();
    isEdited = false;
  }, true);
  document.addEventListener("click", async (event) => {
    const link = event.target instanceof Element && event.target.closest(PAGE_LINK);
    if (!(link instanceof HTMLElement) || !event.isTrusted || event.ctrlKey || event.metaKey) return;
    if (isEdited && document.activeElement instanceof HTMLElement) document.activeElement.blur();
    if (performance.now() - leftAt > GRACE_MS) return;
    event.preventDefault();
    event.stopPropagation();
    await pause(GRACE_MS);
    while (isRunning()) await pause(50);
    link.click();
  }, true);
}
