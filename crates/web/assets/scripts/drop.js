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
  const chosen = new DataTransfer();
  for (const file of files) chosen.items.add(file);
  one(document, FILES, HTMLInputElement).files = chosen.files;
}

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
