// Follows a list's "more" link as the reader nears it, and appends what the next page lists.

import { all } from "./dom.js";
import { layOut } from "./masonry.js";
import { request } from "./requests.js";

const MORE = "a.more[rel=next]";

export const list = all(document, "[data-endless]")[0];

/** How many pages have been appended. */
export let appended = 0;

/** @type {Promise<boolean> | undefined} */
let loading;

const nearing = new IntersectionObserver(
  (entries) => {
    if (entries.some((entry) => entry.isIntersecting)) void loadMore();
  },
  { rootMargin: "200% 0px" },
);

/** Appends the next page, and says whether there was one. After a failure the link remains. */
export function loadMore() {
  loading ??= appendNext()
    .catch(() => false)
    .finally(() => (loading = undefined));
  return loading;
}

async function appendNext() {
  const link = document.querySelector(MORE);
  if (!list || !(link instanceof HTMLAnchorElement)) return false;
  link.ariaBusy = "true";
  const { page } = await request(link.href).finally(() => (link.ariaBusy = null));

  // A pin that was dragged down the list comes round again.
  const shown = new Set(all(list, ":scope > [data-id]").map((item) => item.dataset.id));
  const items = all(page, "[data-endless] > li").filter((item) => !shown.has(item.dataset.id));
  list.append(...items);
  layOut(list);
  appended += 1;

  nearing.unobserve(link);
  link.replaceWith(...all(page, MORE));
  watch();
  return true;
}

function watch() {
  for (const link of all(document, MORE)) nearing.observe(link);
}

watch();
