// Saves a file that the server has just made, by pressing its hidden download button. See `download` in show.py.

/** @param {string} key Of the container that holds the button, which Streamlit may not have drawn yet. */
export function save(key) {
  const container = document.querySelector(`.st-key-${key}`);
  const button = container?.querySelector("button");
  if (!button) {
    if (container) setTimeout(save, 50, key);
  } else if (!button.dataset.pressed) {
    button.dataset.pressed = "yes";
    button.click();
  }
}
