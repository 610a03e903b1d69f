// Results follow as one types. Streamlit by itself sends a text only when its field is left.
import { PAGE_LINK, isRunning, sendText } from "./streamlit.js";

/** The key of such a field ends in "/live": see fields.py. */
const LIVE_FIELD = '[class*="st-key-"]:is([class*="-live "], [class$="-live"]) :is(input, textarea)';
const PAUSE_MS = 30;
const PATIENCE_MS = 500;
const GRACE_MS = 400;

/** @param {number} ms */
const pause = (ms) => new Promise((done) => setTimeout(done, ms));

export function followTyping() {
  let keystrokes = 0;
  document.addEventListener("input", async ({ target }) => {
    if (!(target instanceof Element) || !target.matches(LIVE_FIELD)) return;
    const own = ++keystrokes;
    await pause(PAUSE_MS);
    // A new text would only interrupt the run that is under way, so a busy server is sent fewer.
    for (let waited = 0; isRunning() && waited < PATIENCE_MS; waited += 10) await pause(10);
    if (own === keystrokes) sendText(target);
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
