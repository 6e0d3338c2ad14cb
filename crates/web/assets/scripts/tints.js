// Shows each picture's dominant colour until it loads. The content security policy forbids style
// attributes, so the colour travels as data.

import { all } from "./dom.js";

/** @param {HTMLElement} picture */
function tint(picture) {
  const loaded = picture instanceof HTMLImageElement && picture.complete && picture.naturalWidth > 0;
  // Many photos are mostly shadow or sky. Softened, those read as neither a hole nor a blank.
  const softened = `color-mix(in oklab, ${picture.dataset.color} 65%, var(--edge))`;
  picture.style.setProperty("--tint", loaded ? "#fff" : softened);
}

all(document, "[data-color]").forEach(tint);

new MutationObserver((changes) => {
  for (const node of changes.flatMap((change) => [...change.addedNodes])) {
    if (node instanceof Element) all(node, "[data-color]").forEach(tint);
  }
}).observe(document.body, { childList: true, subtree: true });

document.addEventListener(
  "load",
  ({ target }) => {
    if (target instanceof HTMLImageElement && target.dataset.color) tint(target);
  },
  true,
);
