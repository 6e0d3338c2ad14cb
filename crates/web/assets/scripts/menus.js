// Closes an open menu on Escape, on a choice, and when attention moves elsewhere.

import { all, one } from "./dom.js";

/** @param {(menu: HTMLElement) => boolean} shouldClose */
function close(shouldClose) {
  for (const menu of all(document, ".menu[open]").filter(shouldClose)) {
    if (menu.contains(document.activeElement)) one(menu, "summary", HTMLElement).focus();
    menu.removeAttribute("open");
  }
}

document.addEventListener("click", ({ target }) => {
  if (target instanceof Element) close((menu) => !menu.contains(target) || target.closest("a, button") !== null);
});

document.addEventListener("focusin", ({ target }) => {
  if (target instanceof Element) close((menu) => !menu.contains(target));
});

document.addEventListener("keydown", ({ key }) => {
  if (key === "Escape") close(() => true);
});
