// Returns the reader to the same place in an endless list after Back or a reload. The history
// entry holds only an id and offsets: the pages are fetched again, so nothing since hidden shows.

import { all } from "./dom.js";
import { appended, list, loadMore } from "./endless.js";

/** @typedef {{ pages: number, id: string | undefined, top: number, scroll: number }} Place */

const root = document.documentElement;

/** @param {HTMLElement} list */
function remember(list) {
  if (root.classList.contains("returning")) return;
  const first = all(list, ":scope > [data-id]").find((item) => item.getBoundingClientRect().top >= 0);
  /** @type {Place} */
  const place = {
    pages: appended,
    id: first?.dataset.id,
    top: first?.getBoundingClientRect().top ?? 0,
    scroll: scrollY,
  };
  history.replaceState({ place }, "");
}

/**
 * @param {HTMLElement} list
 * @param {Place} place
 */
async function returnTo(list, place) {
  root.classList.add("returning");
  while (appended < place.pages && (await loadMore()));
  // Newer pins may have pushed the remembered one down.
  const item = all(list, ":scope > [data-id]").find((item) => item.dataset.id === place.id);
  scrollTo(0, item ? scrollY + item.getBoundingClientRect().top - place.top : place.scroll);
  root.classList.remove("returning");
}

/** @param {HTMLElement} list */
function keepPlace(list) {
  history.scrollRestoration = "manual";
  /** @type {Place | undefined} */
  const place = history.state?.place;
  if (place?.scroll) void returnTo(list, place);

  let pause = 0;
  addEventListener("scroll", () => {
    clearTimeout(pause);
    pause = setTimeout(() => remember(list), 150);
  });
  addEventListener("click", () => remember(list), true);
}

if (list) keepPlace(list);
