// Carries a picture from a page to the site's form. Each function is copied into a tab by itself,
// so it can use nothing else here, and only text can pass in and out.

/**
 * The picture as a `data:` address, fetched with the reader's cookies.
 * @param {string} url
 * @returns {Promise<string | undefined>}
 */
export async function read(url) {
  const response = await fetch(url, { credentials: "include", cache: "force-cache" }).catch(() => undefined);
  const file = response?.ok ? await response.blob() : undefined;
  if (!file || file.type.startsWith("text/html")) return undefined;
  const reader = new FileReader();
  reader.readAsDataURL(file);
  await new Promise((resolve) => reader.addEventListener("loadend", resolve));
  return typeof reader.result === "string" ? reader.result : undefined;
}

/** @param {string} form The address at which it should be. */
export function isForm(form) {
  return location.href === form && document.readyState === "complete" && !!document.querySelector("[data-uploads]");
}

/**
 * @param {string} form Checked again, since the tab may have gone to another site meanwhile.
 * @param {string} data
 */
export function attach(form, data) {
  const input = document.querySelector("[data-uploads] [type=file]");
  if (location.href !== form || !(input instanceof HTMLInputElement)) return;
  const text = atob(data.slice(data.indexOf(",") + 1));
  const bytes = new Uint8Array(text.length).map((_, at) => text.charCodeAt(at));
  const chosen = new DataTransfer();
  chosen.items.add(new File([bytes], "picture"));
  input.files = chosen.files;
  input.dispatchEvent(new Event("change", { bubbles: true }));
}
