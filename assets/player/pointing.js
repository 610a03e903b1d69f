// Pointing at a row lights its words. Pointing at a quantity lights it in the picture, the formula and the code.
import { all, origin } from "./dom.js";

/** Gives each term its tint, and makes terms of the code's variables that have a term's name. */
export function nameTerms(/** @type {HTMLElement} */ player, /** @type {Record<string, string>} */ tints) {
  const terms = new Set([...all(player, "[data-term]").map((term) => term.dataset.term), ...Object.keys(tints)]);
  for (const name of all(player, ".listing .name")) {
    if (terms.has(String(name.textContent))) name.dataset.term = String(name.textContent);
  }
  for (const term in tints) {
    for (const element of all(player, `[data-term="${term}"]`)) element.classList.add(tints[term]);
  }
}

/** @type {(target: HTMLElement) => string[]} */
function selectorsFor(target) {
  const ofTerm = (/** @type {string} */ term) => `[data-term="${term}"], .of-${term}`;
  const term = target.closest("[data-term]")?.getAttribute("data-term");
  if (term) return [ofTerm(term)];
  const stoodFor = [...(target.closest("[class*='of-']")?.classList ?? [])].filter((name) => name.startsWith("of-"));
  const links = target.closest("[data-points]")?.getAttribute("data-points")?.split(" ") ?? [];
  return [...stoodFor.map((name) => `[data-term="${name.slice(3)}"]`), ...links.map((link) => `[data-pointed~="${link}"]`)];
}

export function unpoint(/** @type {HTMLElement} */ player) {
  for (const element of all(player, ".pointed")) element.classList.remove("pointed");
}

export function point(/** @type {HTMLElement} */ player, /** @type {Event} */ event) {
  unpoint(player);
  const selectors = player.matches(".asking") ? [] : selectorsFor(origin(event));
  if (selectors.length) for (const element of all(player, selectors.join())) element.classList.add("pointed");
}
