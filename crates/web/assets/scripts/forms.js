// Posts a form without leaving the page when it is in a dialog or a notice, or has room to name a
// problem. With `data-stay` the page also stays afterwards.
// The attribute lists the ids of the parts of the page that the post changes.

import { closeDialog, openDialog, showDialog } from "./dialog.js";
import { all, on } from "./dom.js";
import { notify, notifyFrom } from "./notices.js";
import { messageOf, post, request, SignedOut } from "./requests.js";

/**
 * Fetches the page again and takes the named parts from it. A half-written comment is kept.
 * @param {string[]} ids
 */
export async function refresh(ids) {
  if (!ids.some((id) => document.getElementById(id))) return;
  const { page } = await request(location.href);
  for (const id of ids) {
    const [stale, fresh] = [document.getElementById(id), page.getElementById(id)];
    if (!stale) continue;
    const focused = stale.contains(document.activeElement);
    const [draft, blank] = [stale.querySelector("textarea"), fresh?.querySelector("textarea")];
    if (draft && blank) blank.value = draft.value;
    // The element itself stays, since observers are attached to it.
    if (fresh) stale.replaceChildren(...fresh.childNodes);
    if (focused) all(stale, "textarea, button")[0]?.focus({ preventScroll: true });
  }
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
  if (error instanceof SignedOut && !document.querySelector(".bell")) return location.assign("/sign-in");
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
  const { stay, removes, swaps } = form.dataset;
  const answer = await post(action, fields, stay !== undefined);
  if (answer.location === null) return void showDialog(answer.page);
  if (answer.location === form.closest("dialog")?.dataset.address) return void (await openDialog(answer.location));
  if (stay === undefined) return go(answer.location);

  closeDialog();
  for (const slot of all(form, ".problem")) slot.textContent = "";
  for (const sent of form.querySelectorAll("textarea")) sent.value = "";
  if (removes) {
    const gone = new Set(fields.getAll(removes));
    for (const item of all(document, "li[data-id]")) if (gone.has(item.dataset.id ?? "")) item.remove();
  }
  if (swaps !== undefined) {
    for (const button of all(form, "button")) button.hidden = button === submitter;
    all(form, "button:not([hidden])")[0]?.focus({ preventScroll: true });
  }
  notifyFrom(answer.page);
  // The change is made, so a page that cannot be fetched again, as when its pin is gone, is no failure.
  await refresh(stay.split(" ")).catch(() => undefined);
}

on("submit", "form:is([data-stay], :has(.problem), dialog *, .notice *):not([data-uploads])", async (form, event) => {
  event.preventDefault();
  if (!(form instanceof HTMLFormElement) || form.ariaBusy) return;
  form.ariaBusy = "true";
  await submit(form, event.submitter).catch((error) => showProblem(form, error));
  form.ariaBusy = null;
});

on("change", "[data-submits]", (input) => {
  const form = input.closest("form");
  form?.setAttribute("aria-busy", "true");
  form?.submit();
});
