// Streamlit's entry point. It runs again whenever the data or the theme changes.
import { one } from "./dom.js";
import { mountLecture } from "./lecture.js";
import { mountPlayer } from "./player.js";

/** @type {WeakMap<HTMLElement, () => void>} By player, what stops it. */
const mounted = new WeakMap();

/** A lesson's main player ends where the first screen does. */
function fillFirstScreen(/** @type {HTMLElement} */ player, /** @type {Element} */ host) {
  if (player.matches(":fullscreen")) return;
  let top = host.getBoundingClientRect().top;
  for (let outer = host.parentElement; outer; outer = outer.parentElement) top += outer.scrollTop;
  player.style.setProperty("--top", `${Math.round(top)}px`);
}

/** @param {{ data: [import("./dom.js").Scene | import("./lecture.js").Lecture], parentElement: ShadowRoot }} component */
export default function ({ data: [scene], parentElement }) {
  const [player, host] = [one(parentElement, ".player"), parentElement.host];
  // What stands above the player may grow or shrink at any time, and then the page's height changes.
  const page = new ResizeObserver(() => fillFirstScreen(player, host));
  if (scene.linked) {
    fillFirstScreen(player, host);
    for (let outer = host.parentElement; outer; outer = outer.parentElement) page.observe(outer);
  }
  mounted.get(player)?.();
  const stopPlayer = "slides" in scene ? mountLecture(player, scene) : mountPlayer(player, scene);
  mounted.set(player, () => {
    page.disconnect();
    stopPlayer();
  });
  return () => mounted.get(player)?.();
}
