// Asks where the reader's Pinloft is.

const form = /** @type {HTMLFormElement} */ (document.querySelector("form"));
const input = /** @type {HTMLInputElement} */ (form.querySelector("input"));
const outcome = /** @type {HTMLElement} */ (form.querySelector("[role=status]"));

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  input.value = new URL(input.value).origin;
  await chrome.storage.local.set({ site: input.value });
  outcome.textContent = "Saved. Right-click any picture, or press the toolbar button.";
});

const { site } = await chrome.storage.local.get("site");
if (typeof site === "string") input.value ||= site;
