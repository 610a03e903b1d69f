// The browser's side of kept.py: it reports what is stored, and stores what has changed.
import { takeKeyFromAddress } from "./keys.js";
import { onUnseenText } from "./streamlit.js";

/** @typedef {"sessionStorage" | "localStorage"} Store */
/** @typedef {[madeAt: number, store: Store, key: string, value: string | null]} Change */
/** @typedef {(name: string, value: unknown) => void} Trigger */

const PREFIX = "metrics-lab/";
const REPEAT_AFTER_MS = 5000;

/** @param {Store} store */
function read(store) {
  try {
    const ours = Object.entries(window[store]).filter(([key]) => key.startsWith(PREFIX));
    return Object.fromEntries(ours.map(([key, value]) => [key.slice(PREFIX.length), value]));
  } catch {
    return {}; // The visitor's browser allows no storage.
  }
}

/** @param {Change} change */
function write([, store, key, value]) {
  try {
    window[store].removeItem(PREFIX + key); // If the new value does not fit, the old one must not come back.
    if (value !== null) window[store].setItem(PREFIX + key, value);
  } catch (error) {
    console.warn(`${key} will not outlive a reload.`, error);
  }
}

/** @type {Trigger | undefined} */
let report;
/** @type {number | null | undefined} */
let asked;
let repeating = 0;
let isBehindAnotherTab = false;
addEventListener("storage", ({ storageArea }) => (isBehindAnotherTab ||= storageArea === localStorage));
addEventListener("focus", () => {
  if (isBehindAnotherTab) report?.("stores", { localStorage: read("localStorage") });
  isBehindAnotherTab = false;
});
// Another of our scripts has written to the store, and the server should now know.
addEventListener("kept-changed", () => report?.("stores", { localStorage: read("localStorage") }));

/** @type {Map<string, number>} For each key, when the change that was last written was made. */
const written = new Map();

/** @type {Record<string, string>} Reported even where the browser allows no storage. */
const arrived = {};

function keepKey() {
  const [name, key = ""] = takeKeyFromAddress() ?? [];
  if (name) write([0, "sessionStorage", name, (arrived[name] = key)]);
  return Boolean(name);
}

keepKey();
// A link pasted over the page that it opens changes only what follows the #.
addEventListener("hashchange", () => keepKey() && location.reload());

// No page is drawn without this answer, so it is given until the server stops asking.
function answer() {
  written.clear();
  report?.("stores", { sessionStorage: { ...arrived, ...read("sessionStorage") }, localStorage: read("localStorage") });
  repeating = setTimeout(answer, REPEAT_AFTER_MS);
}

onUnseenText((text) => {
  for (const change of /** @type {Change[]} */ (JSON.parse(text))) {
    const [madeAt, store, key, value] = change;
    if (madeAt <= (written.get(store + key) ?? 0)) continue;
    written.set(store + key, madeAt);
    if (value === null) delete arrived[key];
    write(change);
  }
});

/** @param {{ data: [{ question: number | null }], setTriggerValue: Trigger }} component */
export default function ({ data: [{ question }], setTriggerValue }) {
  report = setTriggerValue;
  if (question === asked) return;
  asked = question;
  clearTimeout(repeating);
  if (question) answer();
}
