// What runs on every page, once.
import { keepHistoryToEdits } from "./history.js";
import { noteProgress } from "./progress.js";
import { tellShareTheStep } from "./share.js";
import { foldMenuExcept, nameControls, onConnected } from "./streamlit.js";
import { followTyping, holdLinksUntilTextIsSent, mendPastedText } from "./typing.js";

/** @typedef {(name: string, value: unknown) => void} Report */

/** @type {Report | undefined} */
let tellServer;

const showHold = followTyping((isTyping) => tellServer?.("typing", isTyping));
holdLinksUntilTextIsSent();
mendPastedText();
keepHistoryToEdits();
const onLesson = noteProgress();
tellShareTheStep((step) => tellServer?.("step", step));
// After a restart the new server knows none of the fields, and would drop the first edit. A run introduces them.
onConnected(() => tellServer?.("connected", Date.now()));

/** @param {{ data: [{ lesson: string, lang: string, hint: string, parts: string[], names: [string, string][], hold: import("./typing.js").Hold }], setStateValue: Report }} component */
export default function ({ data: [{ lesson, lang, hint, parts, names, hold }], setStateValue }) {
  tellServer = setStateValue;
  onLesson(lesson);
  showHold(hold);
  foldMenuExcept(parts);
  nameControls(names);
  document.documentElement.lang = lang;
  document.documentElement.style.setProperty("--waiting-hint", JSON.stringify(hint));
}
