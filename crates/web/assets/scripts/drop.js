// Takes files from the picker, a drop anywhere or a paste, and finds out where they should go.

import { closeDialog, openDialog } from "./dialog.js";
import { all, on, one } from "./dom.js";
import { showProblem } from "./forms.js";
import { post, request } from "./requests.js";
import { upload } from "./uploads.js";

const FILES = "form[data-uploads] [type=file]";
const root = document.documentElement;

/**
 * The board or section that a page shows, if the reader may pin to it.
 * @param {ParentNode} page
 */
function destinationOf(page) {
  const { destination, address } = all(page, "[data-destination]")[0]?.dataset ?? {};
  return destination && address ? { to: destination, address } : undefined;
}

/** @param {File[]} files */
async function receive(files) {
  const here = destinationOf(document);
  if (!document.querySelector(FILES)) {
    if (here) return upload(files, here, {});
    if (!(await openDialog("/new/pin"))) return;
  }
  choose(files);
}

/**
 * Puts files in the form, as if the reader had chosen them.
 * @param {File[]} files
 */
export function choose(files) {
  const chosen = new DataTransfer();
  for (const file of files) chosen.items.add(file);
  const input = one(document, FILES, HTMLInputElement);
  input.files = chosen.files;
  input.dispatchEvent(new Event("change", { bubbles: true }));
}

// The first file is shown, if the browser can draw it.
on("change", FILES, (input) => {
  const zone = input.parentElement;
  const first = input instanceof HTMLInputElement && input.files?.[0];
  zone?.querySelector("img")?.remove();
  if (!first) return;
  const preview = Object.assign(new Image(), { alt: "", src: URL.createObjectURL(first) });
  const shown = preview.decode().then(() => zone?.prepend(preview));
  void shown.catch(() => undefined).finally(() => URL.revokeObjectURL(preview.src));
});

on("change", "[data-pick-files]", (input) => {
  if (!(input instanceof HTMLInputElement)) return;
  void receive([...(input.files ?? [])]);
  input.value = "";
});

on("click", "[data-open-files]", () => one(document, "[data-pick-files]", HTMLInputElement).click());

on("submit", "form[data-uploads]", async (form, event) => {
  event.preventDefault();
  if (!(form instanceof HTMLFormElement) || form.ariaBusy) return;
  const fields = new FormData(form, event.submitter);
  form.ariaBusy = "true";
  try {
    // Without files, the post checks the details and makes the board if it is a new one.
    const { location } = await post("/new/pin", fields);
    const destination = destinationOf((await request(location ?? "")).page);
    const details = Object.fromEntries(
      ["title", "description", "link"].map((name) => [name, String(fields.get(name))]),
    );
    const files = fields.getAll("file").filter((file) => file instanceof File);
    if (destination) upload(files, destination, details);
    form.reset();
    form.querySelector(".dropzone img")?.remove();
    closeDialog();
  } catch (error) {
    showProblem(form, error);
  }
  form.ariaBusy = null;
});

if (document.body.dataset.drop) {
  // Dragging one of the page's own pictures also offers a file.
  let fromThisPage = false;
  addEventListener("dragstart", (event) => (fromThisPage = !event.defaultPrevented));
  addEventListener("dragend", () => (fromThisPage = false));

  addEventListener("dragover", (event) => {
    if (fromThisPage || !event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    root.classList.add("dropping");
  });
  addEventListener("dragleave", (event) => event.relatedTarget ?? root.classList.remove("dropping"));

  /**
   * @param {Event} event
   * @param {DataTransfer | null} data
   */
  const take = (event, data) => {
    root.classList.remove("dropping");
    if (fromThisPage || !data?.files.length) return;
    event.preventDefault();
    void receive([...data.files]);
  };
  addEventListener("drop", (event) => take(event, event.dataTransfer));
  addEventListener("paste", (event) => {
    // Text copied from a document can come with a picture of itself.
    const typing = event.target instanceof Element && event.target.matches("input, textarea");
    if (!(typing && event.clipboardData?.types.includes("text/plain"))) take(event, event.clipboardData);
  });
}
