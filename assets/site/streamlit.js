// All that the site's scripts know of Streamlit's page beyond its documented interface. See also streamlit.css.

export const PAGE_LINK = "[data-testid=stPageLink-NavLink], [data-testid=stSidebarNavLink]";

export function isRunning() {
  return document.querySelector("[data-test-script-state=running]") !== null;
}

/** @param {string} key */
export function isPopoverOpen(key) {
  return document.querySelector(`.st-key-${key} [aria-expanded=true]`) !== null;
}

/**
 * Has a text field send its text, as Ctrl+Enter does. The text, the caret and a half-typed syllable stay as they are.
 * Await it before reporting anything else: the first value in a request decides whether a fragment may run alone.
 * @param {Element} field
 */
export async function sendText(field) {
  field.dispatchEvent(new KeyboardEvent("keydown", { key: "Enter", ctrlKey: true, bubbles: true, cancelable: true }));
}

/** @param {() => void} listener */
export function onConnected(listener) {
  const name = "data-test-connection-state";
  new MutationObserver(() => {
    if (document.querySelector(`[${name}=CONNECTED]`)) listener();
  }).observe(document.body, { subtree: true, attributeFilter: [name] });
}

/** @param {(close: () => void) => void} listener When Streamlit says that the connection is lost, in a dialog that blocks the page. */
export function onOfflineDialog(listener) {
  new MutationObserver(() => {
    const close = document.querySelector("[role=dialog] button[aria-label=Close]");
    if (close instanceof HTMLElement && !document.querySelector("[data-test-connection-state=CONNECTED]")) listener(() => close.click());
  }).observe(document.body, { subtree: true, childList: true });
}

/** @param {(text: string) => void} listener For each `st.text` in an unseen container, before the page is painted. */
export function onUnseenText(listener) {
  /** @type {string[]} */
  let known = [];
  new MutationObserver(() => {
    const elements = document.querySelectorAll(":is(.st-key-unseen, .st-key-unseen-edits) [data-testid=stText]");
    const texts = [...elements].map((element) => element.textContent ?? "");
    texts.filter((text) => text && !known.includes(text)).forEach(listener);
    known = texts;
  }).observe(document.body, { subtree: true, childList: true, characterData: true });
}

/** @type {Map<string, string>} From a name in any language to the reader's. */
let ownNames = new Map();

function rename() {
  for (const control of document.querySelectorAll("[aria-label]:not(input:not([type=file]), textarea)")) {
    const name = ownNames.get(control.ariaLabel ?? "");
    if (name) control.ariaLabel = name;
  }
}

const nameChanges = new MutationObserver(rename);

/** Streamlit names its own controls in English. @param {[string, string][]} names */
export function nameControls(names) {
  ownNames = new Map(names);
  nameChanges.observe(document.body, { subtree: true, childList: true, attributeFilter: ["aria-label"] });
  rename();
}

const MENU_PART = "[data-testid=stNavSectionHeader]";
/** @type {string[]} */
let wantedParts = [];
/** @type {WeakMap<Element, string>} By heading, what was wanted when it was last set. Since then it is the learner's. */
const setFor = new WeakMap();

/** Streamlit can fold a part of its menu only on a click, and gives the keyboard no way to do so. */
function arrangeMenu() {
  for (const heading of document.querySelectorAll(MENU_PART)) {
    if (!(heading instanceof HTMLElement)) continue;
    const [title, isOpen] = [heading.firstElementChild?.textContent?.trim(), heading.nextElementSibling !== null];
    Object.assign(heading, { role: "button", tabIndex: 0, ariaExpanded: String(isOpen) });
    heading.onkeydown = ({ key }) => void (["Enter", " "].includes(key) && heading.click());
    if (!title || !wantedParts.length || setFor.get(heading) === String(wantedParts)) continue;
    setFor.set(heading, String(wantedParts));
    if (isOpen !== wantedParts.includes(title)) heading.click();
  }
}

const menuChanges = new MutationObserver(arrangeMenu);

/** @param {string[]} titles */
export function foldMenuExcept(titles) {
  wantedParts = titles;
  const sidebar = document.querySelector("[data-testid=stSidebar]");
  if (sidebar) menuChanges.observe(sidebar, { subtree: true, childList: true });
  arrangeMenu();
}
