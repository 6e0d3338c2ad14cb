// Finding a board to save to.

import assert from "node:assert/strict";
import { test } from "node:test";
import { startSite } from "./site.js";
import { becomes, button, link, openNewBoard, sees, tiles } from "./steps.js";

/** @param {import("playwright-core").Page} page */
const offered = (page) => page.locator(".picker li:not([hidden]) bdi").allTextContents();

test("the boards that were saved to last come first", async (t) => {
  const { ada } = await startSite(t);
  for (const name of ["Bread", "Soup", "Tea"]) await openNewBoard(ada, name, []);
  await openNewBoard(ada, "Cakes", ["Lemon"]);
  await tiles(ada).hover();
  await link(tiles(ada), "Save").click();
  await button(ada, "Bread").click();
  await sees(ada, "Saved to Bread.");
  await becomes(async () => {
    await ada.goto("/new/pin");
    return offered(ada);
  }, ["Bread", "Cakes", "Tea", "Soup"]);
});

test("a board is found without its accents, and they still tell two names apart", async (t) => {
  const { ada } = await startSite(t);
  await openNewBoard(ada, "Cakes", []);
  await openNewBoard(ada, "Đỏ", ["Lantern"]);
  await tiles(ada).hover();
  await link(tiles(ada), "Save").click();
  const name = ada.getByLabel("Find or name a board");
  await name.fill("do");
  assert.deepEqual(await offered(ada), ["Đỏ"]);
  await name.fill("đỏ");
  assert.ok(await button(ada, /^Create/).isHidden());
  await name.fill("Đồ");
  await button(ada, "Create “Đồ”").click();
  await sees(ada, "Saved to Đồ.");
});
