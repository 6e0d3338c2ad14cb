// What people write stays text, wherever it is shown.

import assert from "node:assert/strict";
import { test } from "node:test";
import { startSite } from "./site.js";
import { becomes, leads, openNewBoard, sees, tiles } from "./steps.js";

const HOSTILE = `"'></title></textarea><xmp id=out>&amp; zebra`;

test("markup in names, titles and comments is shown as it was typed", async (t) => {
  const { ada, invite } = await startSite(t);
  const bo = await invite("bo");
  const board = await openNewBoard(ada, HOSTILE, [HOSTILE]);
  await leads(ada, () => tiles(ada).click());
  const pin = ada.url();
  const words = { title: HOSTILE, description: HOSTILE, alt_text: HOSTILE, link: `https://example.com/${HOSTILE}` };
  await ada.request.post(`${pin}edit`, { form: { ...words, comments: true } });
  await ada.request.post("/settings/", { form: { name: HOSTILE, bio: HOSTILE, website: words.link } });
  await ada.request.post("/settings/tokens", { form: { name: HOSTILE } });
  await bo.request.post(`${pin}comments`, { form: { text: HOSTILE } });
  const found = async () => (await (await ada.request.get("/search?q=zebra&tab=people")).text()).includes("@ada");
  await becomes(found, true);

  const searches = ["pins", "boards", "people"].map((tab) => `/search?q=${encodeURIComponent(HOSTILE)}&tab=${tab}`);
  const others = ["/", "/ada/", "/notifications", "/settings/", "/settings/tokens", "/search/suggestions?q=zeb"];
  for (const address of [board, pin, `${pin}edit`, `${pin}save`, ...searches, ...others]) {
    await ada.goto(address);
    await sees(ada, HOSTILE);
    assert.equal(await ada.locator("#out").count(), 0, address);
  }

  await bo.goto(pin);
  assert.equal(await bo.locator("[property='og:title']").getAttribute("content"), HOSTILE);
  for (const feed of [`${board}feed.rss`, "/ada/feed.rss"]) {
    const read = await bo.evaluate(
      (xml) => {
        const item = new DOMParser().parseFromString(xml, "text/xml").querySelector("item");
        const description = item?.querySelector("description")?.textContent ?? "";
        const html = new DOMParser().parseFromString(description, "text/html");
        return [item?.querySelector("title")?.textContent, html.body.textContent];
      },
      await (await bo.request.get(feed)).text(),
    );
    assert.deepEqual(read, [HOSTILE, HOSTILE]);
  }
});

test("a mention or hashtag keeps its sign in front within right-to-left text", async (t) => {
  const { ada } = await startSite(t);
  await openNewBoard(ada, "Cakes", ["Lemon"]);
  await leads(ada, () => tiles(ada).click());
  await ada.request.post(`${ada.url()}comments`, { form: { text: "مرحبا @ada #cake #كعك" } });
  await ada.reload();
  const directions = await ada
    .locator(".comment .prose a")
    .evaluateAll((links) => links.map((link) => getComputedStyle(link).direction));
  assert.deepEqual(directions, ["ltr", "ltr", "rtl"]);
});
