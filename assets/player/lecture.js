// Plays several scenes in one player, so that a clicker runs from lesson to lesson without leaving full screen.
import { stepInAddress, writeToAddress } from "./address.js";
import { one } from "./dom.js";
import { mountPlayer } from "./player.js";

/**
 * @typedef {object} Lecture
 * @property {import("./dom.js").Scene[]} slides
 * @property {string} contents The name of the list of slides.
 * @property {boolean} [linked] Whether the page's address holds the place, as step=slide-step.
 */

/** @type {(player: HTMLElement, lecture: Lecture) => () => void} Returns what stops it. */
export function mountLecture(player, { slides, contents, linked }) {
  const ended = new AbortController();
  const list = Object.assign(document.createElement("select"), { className: "slides", ariaLabel: contents });
  list.append(...slides.map((slide) => new Option(slide.title)));
  let stopSlide = () => {};
  let noting = 0;

  /** @type {(index: number, step?: string) => void} */
  function open(index, step) {
    if (!slides[index]) return;
    stopSlide();
    list.selectedIndex = index;
    const neighbours = { previous: index > 0, next: index + 1 < slides.length };
    stopSlide = mountPlayer(player, { ...slides[index], start: step ?? slides[index].start, takesKeys: true, neighbours });
    one(player, ".title").replaceWith(list);
    notePlace();
  }

  function notePlace() {
    clearTimeout(noting);
    if (linked) noting = setTimeout(() => writeToAddress(`${list.selectedIndex + 1}-${Number(player.dataset.step) + 1}`), 200);
  }

  const steps = new MutationObserver(notePlace);
  steps.observe(player, { attributeFilter: ["data-step"] });
  player.addEventListener("passed", (event) => {
    const index = list.selectedIndex + /** @type {CustomEvent} */ (event).detail;
    open(index, index < list.selectedIndex ? `#${slides[index]?.captions.length}` : undefined);
  }, { signal: ended.signal });
  list.addEventListener("change", () => {
    open(list.selectedIndex);
    one(player, ".next").focus();
  });

  // The place in the address means nothing once the slides have changed.
  const outline = String(slides.map(({ captions }) => captions.length));
  const isSame = (player.dataset.outline ?? outline) === outline;
  player.dataset.outline = outline;
  const [, slide, step] = /^(\d+)-(\d+)$/.exec((linked && isSame && stepInAddress()) || "") ?? [];
  if (slides[Number(slide) - 1]) open(Number(slide) - 1, `#${step}`);
  else open(0);
  return () => {
    clearTimeout(noting);
    steps.disconnect();
    ended.abort();
    stopSlide();
  };
}
