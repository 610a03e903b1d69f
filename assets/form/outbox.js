// Whatever is typed stays in the browser's storage until the server says that it has it.

/** @typedef {"sessionStorage" | "localStorage"} Store */
/** @typedef {{ id: string, owner: string, action: string, texts: import("./boxes.js").Texts }} Report */
/** @typedef {"" | "saving" | "saved" | "acting" | "waiting"} State */

const PAUSE_MS = 600;
const PATIENCE_MS = 5000;
const RETRY_MS = 15000;

export class Outbox {
  /** @type {import("./boxes.js").Texts} */
  unsent = {};
  /** @type {Report | undefined} Sent, and not yet answered. */
  #report;
  /** @type {State} */
  #state = "";
  /** @type {number[]} */
  #timers = [];
  /** @type {((report: Report) => void) | undefined} */
  #post;
  /** @type {((state: State) => void) | undefined} */
  #show;

  /**
   * @param {string} owner Whose answers these are, and to which question.
   * @param {Store} store
   */
  constructor(owner, store) {
    this.owner = owner;
    this.store = store;
    this.key = `metrics-lab-unsent/${owner}`;
    try {
      this.unsent = JSON.parse(window[store].getItem(this.key) ?? "{}");
    } catch (error) {
      console.warn("Answers will not outlive a reload until they are sent.", error);
    }
  }

  /**
   * @param {boolean} isNewForm Then the server may never have had the last report.
   * @param {(report: Report) => void} post
   * @param {(state: State) => void} show
   */
  connect(isNewForm, post, show) {
    const isDue = isNewForm || !this.#post;
    [this.#post, this.#show] = [post, show];
    show(this.#state);
    if (isDue) this.send();
  }

  /** @type {(name: string, text: string) => void} */
  edit(name, text) {
    this.unsent[name] = text;
    this.#keep();
    if (!this.#report?.action) this.#become(this.#state === "waiting" ? "waiting" : "saving", PAUSE_MS);
  }

  /** @type {(action: string, texts: import("./boxes.js").Texts) => void} A button was pressed, with these texts on show. */
  act(action, texts) {
    if (this.#report?.action !== action || this.#state === "waiting") this.#dispatch(action, { ...this.unsent, ...texts });
  }

  /** Without waiting for the pause in typing. */
  hurry() {
    if (this.#state === "saving" && !this.#report) this.send();
  }

  send() {
    if (this.#report?.action) this.#dispatch(this.#report.action, { ...this.#report.texts, ...this.unsent });
    else if (Object.keys(this.unsent).length) this.#dispatch("", { ...this.unsent });
  }

  /** @type {(id: string, isKept: boolean) => string | undefined} Returns the action that has now been answered. */
  hear(id, isKept) {
    if (this.#report?.id !== id) return undefined;
    const { action, texts } = this.#report;
    this.#report = undefined;
    if (isKept) for (const name in texts) if (this.unsent[name] === texts[name]) delete this.unsent[name];
    this.#keep();
    if (!Object.keys(this.unsent).length) this.#become(isKept && !action ? "saved" : "");
    else if (isKept) this.#become("saving", PAUSE_MS);
    else this.#become("waiting", RETRY_MS);
    return action;
  }

  close() {
    this.#timers.splice(0).forEach(clearTimeout);
  }

  /** @type {(action: string, texts: import("./boxes.js").Texts) => void} */
  #dispatch(action, texts) {
    this.#report = { id: String(Math.random()), owner: this.owner, action, texts };
    this.#become(this.#state === "waiting" ? "waiting" : action ? "acting" : "saving", RETRY_MS);
    this.#timers.push(setTimeout(() => this.#show?.((this.#state = "waiting")), PATIENCE_MS));
    this.#post?.(this.#report);
  }

  /** @type {(state: State, sendAfterMs?: number) => void} */
  #become(state, sendAfterMs) {
    this.close();
    this.#show?.((this.#state = state));
    if (sendAfterMs) this.#timers.push(setTimeout(() => this.send(), sendAfterMs));
  }

  #keep() {
    try {
      if (Object.keys(this.unsent).length) window[this.store].setItem(this.key, JSON.stringify(this.unsent));
      else window[this.store].removeItem(this.key);
    } catch {
      // The visitor's browser allows no storage, as was said on opening.
    }
  }
}
