// The player's controls. Stepping never calls the server.
import { numberInLink, stepCalled, stepInAddress, takeStepToReturnTo, writeToAddress } from "./address.js";
import { all, one, origin } from "./dom.js";
import { scrollWithin } from "./fitting.js";
import { actionFor } from "./keys.js";
import { point, unpoint } from "./pointing.js";
import { pick, Prediction } from "./predicting.js";
import { Stage } from "./stage.js";

const SECONDS_A_STEP = 2.4;

/**
 * Plays a scene in `player`, which outlives it: so full screen, predict mode and the step last through an edit.
 * It sends `passed` with ±1 on a step past either end and, if linked, `stepped` with each step as a link has it, and `finished` at the last.
 * @param {HTMLElement} player @param {import("./dom.js").Scene} scene
 * @returns {() => void} Stops it.
 */
export function mountPlayer(player, scene) {
  const focused = player.querySelector("button:focus")?.getAttribute("data-action");
  player.innerHTML = scene.frame;
  Object.assign(player, { role: "group", ariaLabel: scene.words.name, lang: scene.words.lang });
  player.classList.remove("playing", "asking", "guessing");
  const part = (/** @type {string} */ name) => one(player, `.${name}`);
  const [scrubber, speed] = /** @type {HTMLInputElement[]} */ ([part("scrubber"), part("speed")]);
  const [stage, chapters, last] = [new Stage(player, scene), all(player, ".chapter"), scene.captions.length - 1];
  const stopped = new AbortController();
  /** @type {Prediction | null} */
  let prediction = null;
  let [step, playing, saving] = [0, 0, 0];

  /** @type {(type: string, detail?: number | string) => void} */
  const announce = (type, detail) => void player.dispatchEvent(new CustomEvent(type, { detail, bubbles: true, composed: true }));

  function markChapterOf(/** @type {number} */ shown) {
    const chapter = chapters.findLastIndex((button) => Number(button.dataset.step) <= shown);
    chapters.forEach((button, at) => (button.ariaCurrent = String(at === chapter)));
    scrollWithin(part("chapters"), chapters[chapter]);
    return chapter;
  }

  function show(/** @type {number} */ wanted) {
    const isAnswered = wanted === step + 1;
    step = Math.max(0, Math.min(last, wanted));
    part("caption").textContent = (prediction && isAnswered ? prediction.verdict : "") + scene.captions[step];
    prediction?.pose(false);
    prediction = null;
    part("first").ariaDisabled = String(step === 0);
    part("previous").ariaDisabled = String(step === 0 && !scene.neighbours?.previous);
    part("next").ariaDisabled = String(step === last && !scene.neighbours?.next);
    part("last").ariaDisabled = String(step === last);
    part("counter").textContent = `${step + 1} / ${last + 1}`;
    scrubber.value = String(step);
    stage.show(step); // After the rest has been written, since it measures.
    Object.assign(player.dataset, { step, chapter: markChapterOf(step) });
    // Browsers limit how often the address may change.
    clearTimeout(saving);
    if (!scene.linked) return;
    saving = setTimeout(save, 150);
    announce("stepped", numberInLink(step, scene));
    if (step === last) announce("finished");
  }

  function save() {
    if (!saving) return;
    clearTimeout(saving);
    saving = 0;
    writeToAddress(numberInLink(step, scene));
  }

  function ask() {
    const next = new Prediction(player, stage.picture, scene, step);
    if (!next.isWorthAsking) return false;
    (prediction = next).pose(true);
    part("caption").textContent = next.text;
    markChapterOf(step + 1);
    stage.ask(next.choices.length > 0);
    return true;
  }

  function setPlaying(/** @type {boolean} */ on) {
    clearTimeout(playing);
    const hadFocus = part(on ? "play" : "pause").matches(":focus");
    player.classList.toggle("playing", on);
    if (hadFocus) part(on ? "pause" : "play").focus();
    if (on) playing = setTimeout(actions.play, (1000 * SECONDS_A_STEP) / Number(speed.value));
  }

  function setPredicting(/** @type {boolean} */ on) {
    part("predict").ariaPressed = String(player.classList.toggle("predicting", on));
    /** @type {ShadowRoot} */ (player.getRootNode()).host?.toggleAttribute("data-predicting", on);
  }

  function go(/** @type {number} */ wanted) {
    setPlaying(false);
    if (wanted < 0 || wanted > last) announce("passed", wanted - step);
    else show(wanted);
    bringIntoSight();
  }

  /** On a phone the inputs fill the first screen, and a step should be seen. */
  function bringIntoSight() {
    const isStacked = getComputedStyle(player).display === "flex";
    const lowest = player.querySelector(".formulas") ?? stage.box;
    if (isStacked && lowest.getBoundingClientRect().bottom > innerHeight) player.scrollIntoView();
  }

  /** @type {Record<string, (event?: Event) => void>} */
  const actions = {
    first: () => go(0),
    previous: () => go(prediction ? step : step - 1),
    next: () => {
      if (prediction?.isUnreadable) part("caption").textContent = `${prediction.text} ${scene.words.unreadable}`;
      else if (!prediction && player.matches(".predicting") && ask()) setPlaying(false);
      else go(step + 1);
    },
    last: () => go(last),
    play: () => {
      show(step === last ? 0 : step + 1);
      setPlaying(step < last);
    },
    pause: () => setPlaying(false),
    predict: () => {
      setPredicting(!player.matches(".predicting"));
      go(step);
    },
    present: () => (player.matches(":fullscreen") ? document.exitFullscreen() : player.requestFullscreen()),
    fold: () => {
      stage.code?.toggle();
      stage.refit();
    },
    pick: (event) => pick(event ? origin(event).closest("[role=checkbox]") : null),
  };

  /** @type {(target: EventTarget, type: string, listener: (event: any) => void) => void} */
  const on = (target, type, listener) => target.addEventListener(type, listener, { signal: stopped.signal });
  on(player, "click", (event) => {
    const button = origin(event).closest("button");
    if (button?.dataset.step) go(Number(button.dataset.step));
    else actions[button?.dataset.action ?? "pick"]?.(event);
  });
  on(document, "keydown", (event) => {
    const action = actionFor(event, player, scene.takesKeys ?? false);
    if (!action) return;
    event.preventDefault();
    actions[action](event);
  });
  on(scrubber, "input", () => go(Number(scrubber.value)));
  on(player, "pointerover", (event) => point(player, event));
  on(player, "pointerleave", (event) => event.pointerType === "mouse" && unpoint(player));
  for (const leaving of ["focusout", "pointerleave"]) on(player, leaving, save);

  scrubber.max = String(last);
  part("title").textContent = scene.title ?? document.title.split(" · ")[0];
  part("present").hidden = !document.fullscreenEnabled;
  setPredicting(player.matches(".predicting"));
  const isNew = player.dataset.view === undefined;
  const addressed = scene.linked ? (isNew ? stepInAddress() : takeStepToReturnTo()) : null;
  show(addressed ? stepCalled(addressed, scene) : (keptStep(player, scene) ?? stepCalled(scene.start ?? "", scene)));
  Object.assign(player.dataset, { view: scene.view ?? "", last });
  if (focused) part(focused).focus({ preventScroll: true });
  if (isNew && addressed) bringIntoSight();

  const resizing = new ResizeObserver(() => stage.room === stage.fittedRoom || stage.refit());
  resizing.observe(stage.box);
  on(document.fonts, "loadingdone", () => stage.refit());
  return () => {
    clearTimeout(playing);
    clearTimeout(saving);
    resizing.disconnect();
    stopped.abort();
  };
}

/**
 * With the same texts, as when a setting changes, the learner keeps their step, or at least their chapter.
 * @type {(player: HTMLElement, scene: import("./dom.js").Scene) => number | undefined}
 */
function keptStep(player, scene) {
  const before = player.dataset;
  if (!scene.view || before.view !== scene.view) return undefined;
  const isAsLong = Number(before.last) === scene.captions.length - 1;
  const kept = isAsLong ? before.step : all(player, ".chapter")[Number(before.chapter)]?.dataset.step;
  return kept === undefined ? undefined : Number(kept);
}
