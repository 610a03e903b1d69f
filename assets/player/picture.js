// Brings the picture to any step, by switching classes and CSS variables. It holds no mathematics.
import { all } from "./dom.js";

/** @typedef {{ element: HTMLElement, name: string, ranges: number[][], on: boolean }} State */

/**
 * data-at="pending:0:2 focus:3 matched:7:" gives the class pending at steps 0 to 2, focus at step 3, and matched from 7 on.
 * @type {(element: HTMLElement, tints: Record<string, string>) => State[]}
 */
function statesOf(element, tints) {
  /** @type {Record<string, number[][]>} */
  const ranges = {};
  for (const entry of String(element.dataset.at).split(" ")) {
    const [name, first, last = first] = entry.split(":");
    const tint = name.startsWith("of-") ? tints[name.slice(3)] : undefined;
    for (const state of tint ? [name, tint] : [name]) (ranges[state] ??= []).push([Number(first), Number(last || Infinity)]);
  }
  return Object.keys(ranges).map((name) => ({ element, name, ranges: ranges[name], on: false }));
}

/**
 * data-moves="0,x=5,y=9 4,x=7" sets --x and --y at step 0, and --x again at step 4.
 * @param {HTMLElement} element
 */
function movesOf(element) {
  const moves = String(element.dataset.moves).split(" ").map((entry) => entry.split(","));
  return { element, moves, made: 0 };
}

export class Picture {
  /** @param {HTMLElement} stage @param {import("./dom.js").Scene} scene */
  constructor(stage, scene) {
    stage.innerHTML = scene.picture;
    this.states = all(stage, "[data-at]").flatMap((element) => statesOf(element, scene.tints));
    this.movers = all(stage, "[data-moves]").map(movesOf);
  }

  /** @param {(state: string) => number | undefined} stepFor The step whose value each class takes, if any. */
  switchClasses(stepFor) {
    for (const state of this.states) {
      const at = stepFor(state.name);
      if (at === undefined) continue;
      const on = state.ranges.some(([first, last]) => first <= at && at <= last);
      if (on === state.on) continue;
      state.element.classList.toggle(state.name, (state.on = on));
      if (state.name === "pending") state.element.ariaHidden = on ? "true" : null;
    }
  }

  /** @param {number} step */
  show(step) {
    this.switchClasses(() => step);
    for (const mover of this.movers) {
      // Before its first move, an element waits where that will put it.
      const made = Math.max(1, mover.moves.findLastIndex(([at]) => Number(at) <= step) + 1);
      if (made === mover.made) continue;
      mover.made = made;
      for (const variable of mover.moves.slice(0, made).flatMap(([, ...variables]) => variables)) {
        const [name, value] = variable.split("=");
        mover.element.style.setProperty(`--${name}`, value);
      }
    }
  }

  /** The elements that have this class for the last time at this step. @param {string} wanted @param {number} step */
  losing(wanted, step) {
    const found = this.states.filter(({ name, ranges }) => name === wanted && ranges.some(([, last]) => last === step));
    return found.map(({ element }) => element);
  }

  /** The last step at which a panel is on show, if another follows it. @param {Element} panel */
  lastStepOf(panel) {
    const hidden = this.states.find(({ element, name }) => element === panel && name === "gone");
    return (hidden?.ranges.find(([, last]) => last === Infinity)?.[0] ?? Infinity) - 1;
  }
}
