// The step in the page's address.

export const stepInAddress = () => new URLSearchParams(location.search).get("step");

export function writeToAddress(/** @type {string} */ step) {
  const address = new URL(location.href);
  if (step) address.searchParams.set("step", step);
  else address.searchParams.delete("step");
  if (address.href !== location.href) history.replaceState(history.state, "", address);
}

/** @type {string | null} Back and Forward return to the step that the address held. */
let stepToReturnTo = null;
addEventListener("popstate", () => (stepToReturnTo = stepInAddress() ?? "#1"));
for (const type of ["pointerdown", "keydown"]) addEventListener(type, () => (stepToReturnTo = null), true);

export function takeStepToReturnTo() {
  const step = stepToReturnTo;
  stepToReturnTo = null;
  return step;
}

/**
 * A step is given by its number in links, its name, or # and its place from 1. Number and place differ only after an inserted step.
 * @type {(name: string, scene: import("./dom.js").Scene) => number}
 */
export function stepCalled(name, { anchors }) {
  return Object.hasOwn(anchors, name) ? anchors[name] : (Number.parseInt(name.replace("#", ""), 10) || 1) - 1;
}

/** Blank for the first step. @type {(step: number, scene: import("./dom.js").Scene) => string} */
export function numberInLink(step, { anchors }) {
  if (!step) return "";
  return Object.keys(anchors).find((name) => anchors[name] === step && /^[\d.]+$/.test(name)) ?? String(step + 1);
}
