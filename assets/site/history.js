// Streamlit makes an entry in the history whenever the address changes: for each letter typed, for a link's query on
// the page being left, and for the address that it completes on arrival. Here only an edit or a new page makes one.

const BURST_ENDS_AFTER_MS = 2000;

/** @param {{ search: string }} address */
function inputsOf({ search }) {
  // An answer that has not been checked yet is no step for Back to undo.
  return String([...new URLSearchParams(search)].filter(([key]) => !/^(lang$|step$|d\.)/.test(key)));
}

export function keepHistoryToEdits() {
  /** The learner has done something that has no entry yet. */
  let isEntryDue = false;
  /** @type {string | null} The address that a link was clicked on. */
  let leaving = null;
  /** @type {{ field: EventTarget | null, at: number }} */
  let lastTyped = { field: null, at: 0 };

  /** @param {Event} event */
  function onAction({ type, target, timeStamp, isTrusted }) {
    const isInText = target instanceof Element && target.matches("textarea, input[type=text]:not([role=combobox])");
    if (isInText ? type !== "input" : !isTrusted) return;
    const goesOn = target === lastTyped.field && timeStamp - lastTyped.at < BURST_ENDS_AFTER_MS;
    lastTyped = { field: isInText ? target : null, at: timeStamp };
    isEntryDue ||= !goesOn;
    leaving = null;
  }

  for (const type of ["input", "pointerdown", "keydown"]) document.addEventListener(type, onAction, true);
  document.addEventListener("click", ({ target }) => {
    if (target instanceof Element && target.closest("a")) [isEntryDue, leaving] = [false, location.href];
  }, true);
  addEventListener("popstate", () => ([isEntryDue, leaving, lastTyped.field] = [false, null, null]));

  const push = history.pushState.bind(history);
  history.pushState = (state, unused, address) => {
    const target = new URL(address ?? "", location.href);
    const isSamePage = target.pathname === location.pathname;
    if (isSamePage && !leaving) {
      // The step is the player's to write, and the server's copy of it may be old.
      const step = new URLSearchParams(location.search).get("step");
      if (step) target.searchParams.set("step", step);
      else target.searchParams.delete("step");
    }
    if (isSamePage && (!isEntryDue || inputsOf(target) === inputsOf(location))) {
      return history.replaceState(state, unused, target);
    }
    if (leaving) history.replaceState(history.state, "", leaving);
    [isEntryDue, leaving] = [false, null];
    push(state, unused, target);
  };
}
