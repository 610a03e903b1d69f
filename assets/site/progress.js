// Notes a lesson stepped to its end and a question answered, under the keys of study/progress.py.
// Stepping never calls the server, so that hears of them only at Home, where it shows them.

/** @returns {(lesson: string) => void} Takes the lesson that is on show. */
export function noteProgress() {
  let isNews = false;

  /** @param {string} fact */
  function note(fact) {
    const lesson = location.pathname.split("/").at(-1);
    try {
      localStorage.setItem(`metrics-lab/progress/lesson/${lesson}/${fact}`, "1");
      isNews = true;
    } catch {
      // The visitor's browser allows no storage.
    }
  }

  document.addEventListener("finished", () => note("stepped"));
  document.addEventListener("answered", (event) => {
    if (event instanceof CustomEvent && event.detail.isRight) note(`question/${event.detail.question}`);
  });
  return (lesson) => {
    if (isNews && lesson === "home") {
      dispatchEvent(new Event("kept-changed"));
      isNews = false;
    }
  };
}
