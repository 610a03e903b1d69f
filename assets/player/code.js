// The region named Code: the core's function for this step, with its line marked.
import { all, one } from "./dom.js";
import { fitType, scrollWithin } from "./fitting.js";

const FOLDED = "metrics-lab/code-folded";

/** Reads the choice, after changing it if one is given. A notebook's frame may have no storage. */
function rememberedFold(/** @type {boolean | undefined} */ folded = undefined) {
  try {
    if (folded !== undefined) localStorage.setItem(FOLDED, String(folded));
    return localStorage.getItem(FOLDED) === "true";
  } catch {
    return folded ?? false;
  }
}

export class Code {
  /** @param {HTMLElement} player @param {import("./dom.js").Scene} scene */
  constructor(player, scene) {
    this.player = player;
    this.region = one(player, ".code");
    this.lines = scene.lines;
    this.run = Object.keys(scene.lines).map(Number);
    this.listings = all(this.region, ".listing");
    this.box = one(this.region, ".listings");
    /** @type {HTMLElement | null} The listing for which the type was sized. */
    this.fitted = null;
    this.fold(rememberedFold());
  }

  /** @param {boolean} folded */
  fold(folded) {
    this.player.classList.toggle("folded", folded);
    one(this.region, "button").ariaExpanded = String(!folded);
  }

  toggle() {
    this.fold(rememberedFold(!this.player.matches(".folded")));
  }

  /** @param {number} step @param {boolean} isAsking If so, the line would give away which branch is taken. */
  show(step, isAsking) {
    const latest = this.run.findLast((at) => at <= step);
    const [index, number] = this.lines[latest ?? this.run[0]];
    const listing = this.listings[index];
    for (const other of this.listings) other.hidden = other !== listing;
    one(this.region, ".file").textContent = String(listing.dataset.file);
    this.region.querySelector("[aria-current]")?.removeAttribute("aria-current");
    if (listing !== this.fitted) this.fit(listing);
    if (isAsking) return;
    const line = all(listing, ".line")[latest === undefined ? 0 : number];
    line.setAttribute("aria-current", "step");
    scrollWithin(this.box, line);
  }

  /** Lines wrap only if they are too long even in the smallest type. @param {HTMLElement} listing */
  fit(listing) {
    this.box.classList.remove("wrapping");
    fitType(this.box, 0.72, 0.95);
    this.box.classList.add("wrapping");
    this.fitted = listing;
  }
}
