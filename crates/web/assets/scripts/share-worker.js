// A service worker that takes what a phone shares, and sees no other request. Files wait in the
// browser until a board is chosen, so they also outlast a sign-in.

/** @typedef {Event & { request: Request, respondWith(response: Promise<Response>): void }} FetchEvent */

/** @param {Request} request */
async function receive(request) {
  const shared = await request.formData();
  const text = (/** @type {string} */ name) => String(shared.get(name) ?? "");
  if (!shared.getAll("file").some((file) => file instanceof File && file.size > 0)) {
    const query = new URLSearchParams({ url: text("url"), text: text("text"), title: text("title") });
    return Response.redirect(`/save?${query}`, 303);
  }
  await (await caches.open("shared")).put("/save/shared", new Response(shared));
  return Response.redirect("/new/pin?shared", 303);
}

addEventListener("fetch", (event) => {
  const fetching = /** @type {FetchEvent} */ (event);
  if (fetching.request.method === "POST") fetching.respondWith(receive(fetching.request));
});
