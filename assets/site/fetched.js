// Streamlit sends a component's script and style again whenever its data changes. So it is given only this script,
// and the real ones are fetched once: see scripts.py.

/** @param {string} address Relative to the page as it was loaded, as those of Streamlit's own scripts are. */
export function fetchModule(address) {
  return import(new URL(address, performance.getEntriesByType("navigation")[0].name).href);
}

/**
 * @param {string} address
 * @returns {(component: { parentElement: ShadowRoot }) => Promise<unknown>}
 */
export function fetched(address) {
  /** @type {CSSStyleSheet | undefined} */
  let sheet;
  return async (component) => {
    const { default: draw, css } = await fetchModule(address);
    if (!sheet) (sheet = new CSSStyleSheet()).replaceSync(css);
    if (!component.parentElement.adoptedStyleSheets.length) component.parentElement.adoptedStyleSheets = [sheet];
    return draw(component);
  };
}
