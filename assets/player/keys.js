// Which key does what. A clicker sends Page Up and Page Down, or the arrows.
import { origin } from "./dom.js";

const USES_ARROWS = "input, textarea, select, [role=radiogroup], [role=tablist], [role=grid], canvas";

/** @type {(event: KeyboardEvent, player: HTMLElement, takesKeys: boolean) => string | undefined} */
export function actionFor(event, player, takesKeys) {
  const target = origin(event);
  const isInside = event.composedPath().includes(player) || player.matches(":fullscreen");
  if (event.altKey || event.ctrlKey || event.metaKey || event.shiftKey || !target.matches) return undefined;
  // Outside the player, arrow keys are ours only where no field or control has a use for them.
  if (!isInside && (!takesKeys || target.closest(USES_ARROWS) || target.getRootNode() !== document)) return undefined;
  /** @type {Record<string, string | false>} */
  const actions = {
    " ": target.matches("[role=checkbox]") && "pick",
    Enter: target.matches("select, input") && "next",
    PageUp: isInside && "previous",
    PageDown: isInside && "next",
  };
  if (!target.matches("select, input:not(.guess:placeholder-shown)")) {
    Object.assign(actions, { ArrowLeft: "previous", ArrowRight: "next", Home: isInside && "first", End: isInside && "last" });
  }
  return actions[event.key] || undefined;
}
