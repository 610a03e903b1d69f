// A link brings its key after the #. It leaves the address bar at once, since the screen may be projected.

/** @returns {[name: string, key: string] | undefined} As keys.py names it. */
export function takeKeyFromAddress() {
  const found = /^#(teacher|student|join)=([\w-]{0,64})/.exec(location.hash);
  if (!found) return undefined;
  history.replaceState(history.state, "", location.pathname + location.search);
  return [`key/${found[1]}`, found[2]];
}
