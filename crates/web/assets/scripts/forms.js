// Posts a form without leaving the page when it is in a dialog or a notice, or has `data-stay`.
// `data-stay` lists the ids of the parts of the page that the post changes.

import { closeDialog, showDialog } from "./dialog.js";
import { all, on } from "./dom.js";
import { notify, notifyFrom } from "./notices.js";
import { messageOf, post, request } from "./requests.js";

/**
 * Fetches the page again and takes the named parts and the notice from it.
 * @param {string[]} ids
 * @param {string} [source] The page of an endless list that the parts came from.
 */
export async function refresh(ids, source = location.href) {
  const { page } = await request(source);
  for (const id of ids) {
    const [stale, fresh] = [document.getElementById(id), page.getElementById(id)];
    if (!stale) continue;
    const focused = stale.contains(document.activeElement);
    if (fresh) stale.replaceWith(fresh);
    else stale.remove();
    if (focused && fresh) all(fresh, "textarea, button")[0]?.focus({ preventScroll: true });
  }
  return page;
}

/**
 * A reload keeps the reader's place, which a visit to the same address would lose.
 * @param {string} address
 */
function go(address) {
  if (new URL(address, location.href).href === location.href) location.reload();
  else location.assign(address);
}

/**
 * Names the cause inside the form, or in a notice if the form has no room for it.
 * @param {HTMLElement} form
 * @param {unknown} error
 */
export function showProblem(form, error) {
  const slot = form.querySelector(".problem") ?? form.closest("dialog")?.querySelector(".problem");
  if (!slot) return notify(messageOf(error));
  slot.textContent = messageOf(error);
  slot.scrollIntoView({ block: "nearest" });
}

/**
 * @param {HTMLFormElement} form
 * @param {HTMLElement | null} submitter
 */
async function submit(form, submitter) {
  const action = submitter?.getAttribute("formaction") ?? form.action;
  const fields = new FormData(form, submitter);
  const answer = await post(action, fields);
  if (answer.location === null) return void showDialog(answer.page);
  const { stay, removes } = form.dataset;
  if (stay === undefined) return go(answer.location);

  const source = form.closest("[data-source]")?.getAttribute("data-source") ?? undefined;
  closeDialog();
  if (removes) {
    const gone = new Set(fields.getAll(removes));
    for (const item of all(document, "li[data-id]")) if (gone.has(item.dataset.id ?? "")) item.remove();
  }
  notifyFrom(await refresh(stay.split(" "), source));
}

on("submit", "form[data-stay], :is(dialog, .notice) form:not([data-uploads])", async (form, event) => {
  event.preventDefault();
  if (!(form instanceof HTMLFormElement) || form.ariaBusy) return;
  form.ariaBusy = "true";
  await submit(form, event.submitter).catch((error) => showProblem(form, error));
  form.ariaBusy = null;
});
