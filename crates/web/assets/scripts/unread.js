// Puts the number of unread notifications on the bell. It is fetched apart so pages stay cheap.

import { all } from "./dom.js";
import { request } from "./requests.js";

/** @param {HTMLElement} bell */
async function count(bell) {
  if (document.hidden) return;
  const answer = await request("/notifications/unread").catch(() => undefined);
  if (!answer) return;
  const unread = Number(answer.page.body.textContent);
  bell.ariaLabel = unread ? `Notifications, ${unread} unread` : "Notifications";
  if (unread) bell.dataset.unread = unread > 99 ? "99+" : String(unread);
  else delete bell.dataset.unread;
}

for (const bell of all(document, ".bell")) {
  void count(bell);
  document.addEventListener("visibilitychange", () => count(bell));
  setInterval(() => count(bell), 60_000);
}
