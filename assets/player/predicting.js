// Predict mode: a step that reveals something is first put as a question, with its focus but without its values.
import { one } from "./dom.js";
import { isRightGuess } from "./numerals.js";

/** @type {(choice: HTMLElement, on: boolean) => void} */
function offer(choice, on) {
  for (const [name, value] of Object.entries({ role: "checkbox", tabindex: "0", "aria-checked": "false" })) {
    if (on) choice.setAttribute(name, value);
    else choice.removeAttribute(name);
  }
}

export function pick(/** @type {Element | null} */ choice) {
  choice?.setAttribute("aria-checked", String(choice.getAttribute("aria-checked") !== "true"));
}

export class Prediction {
  /**
   * The question that comes between this step and the next.
   * @param {HTMLElement} player @param {import("./picture.js").Picture} picture
   * @param {import("./dom.js").Scene} scene @param {number} step
   */
  constructor(player, picture, scene, step) {
    this.player = player;
    this.words = scene.words;
    this.question = scene.questions[step + 1] ?? {};
    this.hidden = picture.losing("pending", step);
    this.choices = picture.losing("offered", step + 1);
    this.chosen = picture.losing("focus", step + 1);
    this.box = /** @type {HTMLInputElement} */ (one(player, ".guess"));
    this.takesNumber = this.question.written !== undefined;
    this.isWorthAsking = this.takesNumber || this.hidden.length + this.choices.length > 0;
    this.text = this.question.text || (this.takesNumber ? this.words.ask_value : this.words.ask);
  }

  /** @param {boolean} on */
  pose(on) {
    if (!on && [this.box, ...this.choices].some((element) => element.matches(":focus"))) one(this.player, ".next").focus();
    for (const element of this.hidden) element.classList.toggle("asked", on);
    for (const choice of this.choices) offer(choice, on);
    this.player.classList.toggle("asking", on);
    this.player.classList.toggle("guessing", on && this.takesNumber);
    this.box.value = "";
    if (on && this.takesNumber && matchMedia("(pointer: fine)").matches) this.box.focus({ preventScroll: true });
  }

  /** A guess that cannot be read is asked for again, not called wrong. */
  get isUnreadable() {
    return this.box.value.trim() !== "" && isRightGuess(this.box.value, this.question) === null;
  }

  /** How the guess compares with the next step. */
  get verdict() {
    const guess = this.box.value.trim();
    const picked = this.choices.map((choice) => choice.getAttribute("aria-checked") === "true");
    if (!guess && !picked.includes(true)) return "";
    const isRight = guess ? isRightGuess(guess, this.question) : this.choices.every((choice, at) => this.chosen.includes(choice) === picked[at]);
    return isRight ? `${this.words.guessed_right} ` : `${this.words.guessed_wrong} ${guess && `(${guess} ✗) `}`;
  }
}
