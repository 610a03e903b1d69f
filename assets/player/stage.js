// The picture, the formula and the code, kept at one step and fitted to their room.
import { Code } from "./code.js";
import { one } from "./dom.js";
import { bringFocusIntoView, fitType, shortenTables } from "./fitting.js";
import { Formulas } from "./formulas.js";
import { Picture } from "./picture.js";
import { nameTerms, unpoint } from "./pointing.js";
import { layWires } from "./wires.js";

const [SMALLEST_TYPE, LARGEST_TYPE] = [0.78, 1.5];
/** In em. In larger type, a phone's tables would wrap their words. */
const NARROWEST_STAGE = 20;
const MOST_ANIMATED_STATES = 3000;

export class Stage {
  /** @param {HTMLElement} player @param {import("./dom.js").Scene} scene */
  constructor(player, scene) {
    this.player = player;
    this.box = one(player, ".stage");
    this.last = scene.captions.length - 1;
    this.picture = new Picture(this.box, scene);
    this.formulas = player.querySelector(".formulas") && new Formulas(one(player, ".formulas"), scene);
    this.code = player.querySelector(".code") && new Code(player, scene);
    player.classList.toggle("sideless", !this.formulas && !this.code);
    if (!this.code) player.classList.remove("folded");
    /** @type {Map<Element, string>} By panel, the style that fits it. */
    this.fitted = new Map();
    this.fittedRoom = "";
    this.step = -2;
    this.isAsking = false;
    nameTerms(player, scene.tints);
  }

  /** @param {number} step */
  show(step) {
    // Only a single step is animated: a jump would set hundreds of things moving.
    const isNeighbour = Math.abs(step - this.step) <= 1 && this.picture.states.length < MOST_ANIMATED_STATES;
    this.player.classList.toggle("animated", isNeighbour);
    this.picture.show(step);
    [this.step, this.isAsking] = [step, false];
    this.arrange();
  }

  /** Shows where the next step looks, but not what it finds. @param {boolean} hasChoices */
  ask(hasChoices) {
    const [step, next] = [this.step, this.step + 1];
    const looks = (/** @type {string} */ state) => ["focus", "used"].includes(state);
    this.picture.switchClasses((state) => {
      if (state === "gone") return next;
      if (looks(state)) return hasChoices ? -1 : next;
      return /^(of-|violet|teal|rose)/.test(state) ? -1 : step;
    });
    [this.step, this.isAsking] = [next, true];
    this.arrange();
  }

  get room() {
    return `${this.box.offsetWidth}×${this.box.offsetHeight}`;
  }

  /** After its room or its fonts have changed. */
  refit() {
    this.fitted.clear();
    this.formulas?.sizes.clear();
    if (this.code) this.code.fitted = null;
    this.arrange();
  }

  arrange() {
    unpoint(this.player);
    this.fitPanel();
    this.formulas?.show(this.step, this.isAsking);
    this.code?.show(this.step, this.isAsking);
    bringFocusIntoView(this.box);
    layWires(this.box);
  }

  /** Each panel is sized once, to fit both now and at its last step, so that nothing jumps on the way. */
  fitPanel() {
    const panel = this.box.querySelector(".panel:not(.gone)");
    if (!panel) return;
    const style = this.fitted.get(panel);
    this.box.style.cssText = style ?? "";
    if (style !== undefined) return;
    const width = this.box.clientWidth / Number.parseFloat(getComputedStyle(this.box).fontSize);
    let size = Math.max(SMALLEST_TYPE, Math.min(LARGEST_TYPE, width / NARROWEST_STAGE));
    for (const at of new Set([Math.min(this.picture.lastStepOf(panel), this.last), this.step])) {
      this.picture.switchClasses((state) => (state === "gone" ? at : undefined));
      size = fitType(this.box, SMALLEST_TYPE, size);
      shortenTables(this.box);
    }
    this.fitted.set(panel, this.box.style.cssText);
    this.fittedRoom = this.room;
  }
}
