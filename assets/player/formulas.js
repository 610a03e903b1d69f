// The region named Formula: which formulas stand there, which terms are lit, and the numbers found so far.
import { all } from "./dom.js";
import { fitType } from "./fitting.js";

export class Formulas {
  /** @param {HTMLElement} box @param {import("./dom.js").Scene} scene */
  constructor(box, scene) {
    this.box = box;
    this.workings = scene.workings;
    this.worked = Object.keys(scene.workings).map(Number);
    this.formulas = all(box, ".formula");
    /** @type {Map<string, number>} By the formulas on show, their type size. It only shrinks, so that they keep still. */
    this.sizes = new Map();
  }

  /** @param {number} step @param {boolean} isAsking If so, no number and no light may give the answer away. */
  show(step, isAsking) {
    const latest = this.worked.findLast((at) => at <= step);
    const workings = this.workings[latest ?? this.worked[0]];
    for (const formula of this.formulas) formula.hidden = true;
    workings.forEach(([index, lit, values], order) => {
      const formula = this.formulas[index];
      formula.hidden = false;
      formula.style.order = String(order);
      for (const term of all(formula, "[data-term]")) {
        const name = String(term.dataset.term);
        term.classList.toggle("lit", latest === step && !isAsking && lit.includes(name));
        if (!term.matches(".slot")) continue;
        const value = latest === undefined || isAsking ? undefined : values[name];
        term.classList.toggle("empty", value === undefined);
        term.textContent = value ?? "?";
      }
    });
    const shown = String(workings.map(([index]) => index));
    this.sizes.set(shown, fitType(this.box, 0.7, this.sizes.get(shown) ?? 1.3));
  }
}
