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
 * @param {Element} field
 */
export function sendText(field) {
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
