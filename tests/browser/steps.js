// What people do and see on the pages, for the tests to be written in.

import assert from "node:assert/strict";
import { setTimeout as pause } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";
import { picture } from "./pictures.js";

/**
 * @typedef {import("playwright-core").Page} Page
 * @typedef {(within: Page | import("playwright-core").Locator, name: string | RegExp) => import("playwright-core").Locator} Finder
 */

/** @type {Finder} */
export const button = (within, name) => within.getByRole("button", { name, exact: true });
/** @type {Finder} */
export const link = (within, name) => within.getByRole("link", { name, exact: true });
/** @type {Finder} */
export const heading = (within, name) => within.getByRole("heading", { name, exact: true });

/** @param {Page} page */
export const tiles = (page) => page.locator(".grid > li");
/** @param {Page} page */
export const titles = (page) => page.locator(".grid > li b").allTextContents();

/**
 * @param {Page} page
 * @param {string} text
 */
export const sees = (page, text) => page.getByText(text).filter({ visible: true }).first().waitFor();

/**
 * Reads until the answer is the expected one. A read fails while a page is being replaced.
 * @template T
 * @param {() => Promise<T>} read
 * @param {T} expected
 */
export async function becomes(read, expected) {
  for (let tries = 0; tries < 200; tries += 1) {
    if (isDeepStrictEqual(await read().catch(() => undefined), expected)) return;
    await pause(100);
  }
  assert.deepEqual(await read(), expected);
}

/**
 * Does something that leads to another page, and waits until that has loaded.
 * @param {Page} page
 * @param {() => Promise<unknown>} act
 */
export async function leads(page, act) {
  await Promise.all([page.waitForEvent("load"), act()]);
}

/**
 * Does something that the script saves in the background, and waits until it has.
 * @param {Page} page
 * @param {() => Promise<unknown>} act
 */
export async function saves(page, act) {
  const [answer] = await Promise.all([page.waitForResponse((it) => it.request().method() === "POST"), act()]);
  assert.equal(answer.status(), 200);
}

/**
 * @param {Page} page
 * @param {string} menu
 * @param {string} item
 */
export async function choose(page, menu, item) {
  await page.getByLabel(menu).click();
  await page.locator(".menu[open]").getByText(item, { exact: true }).click();
}

let pictures = 0;

/**
 * Makes a board whose pins have these titles, in this order, and opens it.
 * @param {Page} page
 * @param {string} name
 * @param {string[]} pins
 */
export async function openNewBoard(page, name, pins, secret = false) {
  const made = await page.request.post("/new/board", { form: { name, secret } });
  await page.goto(made.url());
  const to = (await page.locator(".grid").getAttribute("data-destination")) ?? "";
  for (const title of pins.toReversed()) {
    const multipart = { to, title, file: picture((pictures += 1)) };
    assert.ok((await page.request.post("/upload", { multipart, headers: { "X-Requested-With": "fetch" } })).ok());
  }
  await page.reload();
  return made.url();
}
