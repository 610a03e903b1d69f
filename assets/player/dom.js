// What every part of the player uses: the shape of its data, and two ways to find elements.

/**
 * @typedef {[formula: number, lit: string[], values: Record<string, string>]} Working
 * @typedef {{ text?: string, written?: string, value?: string }} Question
 *
 * @typedef {object} Scene What metrics_ui/scenes/output/player.py sends.
 * @property {string} frame
 * @property {string} picture
 * @property {string[]} captions By step, as are the next three.
 * @property {Record<number, Working[]>} workings
 * @property {Record<number, [listing: number, line: number]>} lines
 * @property {Record<number, Question>} questions
 * @property {Record<string, number>} anchors
 * @property {Record<string, string>} tints By term.
 * @property {Record<string, string>} words
 * @property {string} [title]
 * @property {string} [start] The number or name of the step to open at.
 * @property {string} [view] Changes when the learner's text does.
 * @property {boolean} [linked] Whether the page's address holds the step.
 * @property {{ previous: boolean, next: boolean }} [neighbours] In a lecture, whether a scene lies past each end.
 * @property {boolean} [takesKeys] Whether arrow keys anywhere on the page step it.
 */

/** @type {(parent: ParentNode, selector: string) => HTMLElement[]} */
export const all = (parent, selector) => /** @type {HTMLElement[]} */ ([...parent.querySelectorAll(selector)]);

/** @type {(parent: ParentNode, selector: string) => HTMLElement} For an element that is always there. */
export const one = (parent, selector) => /** @type {HTMLElement} */ (parent.querySelector(selector));

/** @type {(event: Event) => HTMLElement} Even inside a shadow root. */
export const origin = (event) => /** @type {HTMLElement} */ (event.composedPath()[0]);
