// Stepping never calls the server, which therefore does not know the step. Share needs it, for as long as it is open.
import { isPopoverOpen } from "./streamlit.js";

/** @param {(step: string) => void} report Takes the step as the address has it, which is blank for the first. */
export function tellShareTheStep(report) {
  let told = "";
  /** @param {string} step */
  function tell(step) {
    if (step !== told) report((told = step));
  }
  document.addEventListener("click", ({ target }) => {
    if (!(target instanceof Element) || !target.closest(".st-key-share")) return;
    tell(new URLSearchParams(location.search).get("step") ?? "");
  });
  document.addEventListener("stepped", (event) => {
    if (event instanceof CustomEvent && isPopoverOpen("share")) tell(event.detail);
  });
}
