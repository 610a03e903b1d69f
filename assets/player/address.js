// The step in the page's address.

export const stepInAddress = () => new URLSearchParams(location.search).get("step");

/** The first step goes without saying. */
export function writeToAddress(/** @type {string} */ step) {
  const address = new URL(location.href);
  if (step !== "1") address.searchParams.set("step", step);
  else address.searchParams.delete("step");
  if (address.href !== location.href) history.replaceState(history.state, "", address);
}

/** @type {string | null} Back and Forward return to the step that the address held. */
let stepToReturnTo = null;
addEventListener("popstate", () => (stepToReturnTo = stepInAddress() ?? "1"));
for (const type of ["pointerdown", "keydown"]) addEventListener(type, () => (stepToReturnTo = null), true);

export function takeStepToReturnTo() {
  const step = stepToReturnTo;
  stepToReturnTo = null;
  return step;
}
