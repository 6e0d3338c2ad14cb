// Getting about: by scrolling, by keyboard, by search, and without scripts.

import assert from "node:assert/strict";
import { test } from "node:test";
import { firstView } from "./measure.js";
import { picture } from "./pictures.js";
import { PASSWORD, PHONE, startSite } from "./site.js";
import { becomes, button, heading, leads, link, openNewBoard, saves, sees, tiles, titles } from "./steps.js";

test("a long board appears without shifting, scrolls to its end, and Back returns to the same place", async (t) => {
  const { ada, stranger } = await startSite(t);
  const names = Array.from({ length: 105 }, (_, number) => `Pin ${number}`);
  const board = await openNewBoard(ada, "Long", names);
  for (const options of [{}, PHONE]) {
    const view = await firstView(await stranger(options), board);
    assert.equal(view.layout_shift, 0);
    assert.ok(view.script_and_style_bytes > 0 && view.script_and_style_bytes < 100_000);
  }

  await becomes(() => ada.keyboard.press("End").then(() => titles(ada)), names);
  const boxes = await tiles(ada).evaluateAll((all) => all.map((tile) => tile.getBoundingClientRect().toJSON()));
  for (const [index, box] of boxes.entries()) {
    const above = boxes.slice(0, index).findLast(({ x }) => x === box.x);
    assert.ok(!above || above.bottom <= box.top, `tile ${index} overlaps another`);
  }

  const pin = link(ada, "Pin 80");
  await pin.click({ trial: true });
  const top = async () => Math.round((await pin.boundingBox())?.y ?? NaN);
  const before = await top();
  await leads(ada, () => pin.click());
  await ada.goBack();
  await becomes(top, before);
});

test("a keyboard alone reorders, saves and searches", async (t) => {
  const { ada } = await startSite(t);
  const { keyboard } = ada;
  await openNewBoard(ada, "Later", []);
  await openNewBoard(ada, "Much later", []);
  await openNewBoard(ada, "Cakes", ["Lemon", "Plum", "Walnut #nuts"]);
  /** @param {import("playwright-core").Locator} target */
  const tabTo = (target) =>
    becomes(() => keyboard.press("Tab").then(() => target.evaluate((it) => it === document.activeElement)), true);

  await tabTo(link(ada, "Lemon"));
  await saves(ada, () => keyboard.press("Shift+ArrowRight"));
  await saves(ada, () => keyboard.press("Shift+ArrowRight"));
  await keyboard.press("Tab");
  await keyboard.press("Enter");
  await ada.getByRole("dialog").waitFor();
  await keyboard.type("later");
  await keyboard.press("Enter");
  await sees(ada, "Saved to Later.");
  assert.equal(await ada.locator(".grid > li:focus-within b").innerText(), "Lemon");
  await ada.reload();
  assert.deepEqual(await titles(ada), ["Plum", "Walnut #nuts", "Lemon"]);

  await becomes(async () => (await (await ada.request.get("/search?q=walnut")).text()).includes("#nuts"), true);
  await keyboard.type("/wal");
  await ada.getByRole("option", { name: "walnut" }).waitFor();
  await keyboard.press("ArrowDown");
  await leads(ada, () => keyboard.press("Enter"));
  assert.deepEqual(await titles(ada), ["Walnut #nuts"]);
  await ada.goto("/search?q=nu&tab=hashtags");
  await leads(ada, () => link(ada, "#nuts").click());
  assert.deepEqual(await titles(ada), ["Walnut #nuts"]);
});

test("signing in, pinning and undoing work without scripts", async (t) => {
  const { stranger } = await startSite(t);
  const page = await stranger({ javaScriptEnabled: false });
  await page.goto("/new/pin");
  await page.getByLabel("Username or email").fill("ada");
  await page.getByLabel("Password").fill("not the password");
  await button(page, "Sign in").click();
  await sees(page, "That username or password is wrong.");
  await page.getByLabel("Password").fill(PASSWORD);
  await button(page, "Sign in").click();

  await page.locator("[type=file]").setInputFiles([picture(1), picture(2)]);
  await page.getByLabel("Find or name a board").fill("Plain");
  await button(page, "Create a board").click();
  await sees(page, "Added 2 pins.");
  await tiles(page).first().click();
  await page.getByLabel("More about this pin").click();
  await button(page, "Delete").click();
  await button(page, "Undo").click();
  await sees(page, "Restored 1 pin.");
  await heading(page, "Plain").waitFor();
  assert.equal(await tiles(page).count(), 2);
});
