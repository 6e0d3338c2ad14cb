// Saving from the web: by address, with the bookmarklet, with the extension, and from a phone.

import assert from "node:assert/strict";
import { test } from "node:test";
import { startBlog } from "./blog.js";
import { launchWithExtension } from "./chromium.js";
import { picture } from "./pictures.js";
import { PASSWORD, PHONE, startSite } from "./site.js";
import { becomes, button, heading, leads, link, openNewBoard, sees, tiles, titles } from "./steps.js";

/** @param {import("playwright-core").Page} page */
const sizes = (page) => page.locator(".finds label:not([hidden]) small").allTextContents();

test("a page's pictures are offered best first, and saved as pins or as a carousel", async (t) => {
  const [{ ada }, blog] = [await startSite(t), await startBlog(t)];
  await openNewBoard(ada, "Cakes", []);
  const origin = new URL(ada.url()).origin;
  ada.on("request", (request) => assert.equal(new URL(request.url()).origin, origin));
  await ada.goto("/save");
  await ada.getByLabel("Address").fill(`${blog}/gone.jpg`);
  await button(ada, "Find pictures").click();
  await sees(ada, "404 (Not Found)");

  for (const carousel of [false, true]) {
    await ada.goto(`/save?text=${encodeURIComponent(`Look at ${blog}/cake`)}`);
    await becomes(() => sizes(ada), ["200 × 200", "100 × 100"]);
    await ada.getByLabel("A slice").check();
    await ada.getByLabel("Make them one pin").setChecked(carousel);
    await button(ada, "Cakes").click();
    await sees(ada, carousel ? "Saved 1 pin to Cakes." : "Saved 2 pins to Cakes.");
  }
  assert.deepEqual(await titles(ada), Array(3).fill("Lemon <cake> & crème"));
  await leads(ada, () => tiles(ada).first().click());
  await sees(ada, "Sharp and sweet.");
  assert.equal(await link(ada, /^Visit/).getAttribute("href"), `${blog}/cake`);
  await button(ada, "Next picture").click();
  await becomes(() => ada.locator(".carousel ol").evaluate((it) => Math.round(it.scrollLeft / it.clientWidth)), 1);
});

test("the bookmarklet saves a picture that only a script shows", async (t) => {
  const [{ ada }, blog] = [await startSite(t), await startBlog(t)];
  await openNewBoard(ada, "Cakes", []);
  await ada.goto("/save/tools");
  const bookmarklet = (await link(ada, "Save to Pinloft").getAttribute("href")) ?? "";
  await ada.goto(`${blog}/drawn`);
  const opened = ada.context().waitForEvent("page");
  // As a bookmark does, this runs whatever the page's own policy allows.
  await ada.evaluate(decodeURIComponent(bookmarklet.replace("javascript:", "")));
  const popup = await opened;
  await becomes(() => sizes(popup), ["150 × 150"]);
  await button(popup, "Cakes").click();
  await becomes(() => titles(popup), ["Drawn"]);
});

test("the extension saves a picture from behind a sign-in, and a page's pictures", async (t) => {
  const [{ ada }, blog] = [await startSite(t), await startBlog(t)];
  const board = await openNewBoard(ada, "Cakes", []);
  const { context, worker } = await launchWithExtension(t);
  const page = await context.newPage();
  await page.goto(new URL("options.html", worker.url()).href);
  await page.getByLabel("address").fill(board);
  await button(page, "Save").click();
  await sees(page, "Saved.");

  /**
   * No test can reach the browser's own menus, so their events are sent as the browser sends them.
   * @param {string} path
   * @param {string} press
   */
  async function on(path, press) {
    await page.goto(blog + path);
    const opened = context.waitForEvent("page", (it) => it.url().startsWith("http"));
    await worker.evaluate(`chrome.tabs.query({ url: "${blog}${path}" }).then(([tab]) => void ${press})`);
    return opened;
  }

  const clicked = JSON.stringify({ srcUrl: `${blog}/private/120`, pageUrl: `${blog}/members`, frameId: 0 });
  const form = await on("/members", `chrome.contextMenus.onClicked.dispatch(${clicked}, tab)`);
  await form.getByLabel("Username").fill("ada");
  await form.getByLabel("Password").fill(PASSWORD);
  await button(form, "Sign in").click();
  await form.locator(".dropzone img").waitFor();
  await button(form, "Cakes").click();
  await sees(form, "1 of 1 pinned");

  const found = await on("/drawn", "chrome.action.onClicked.dispatch(tab)");
  await button(found, "Cakes").click();
  await becomes(() => titles(found), ["Drawn", "Members only"]);
  assert.equal(await tiles(found).locator("img").last().getAttribute("width"), "120");
});

test("the installed app takes a shared address and a shared photo", async (t) => {
  const [{ invite }, blog] = [await startSite(t), await startBlog(t)];
  const bo = await invite("bo", PHONE);
  await openNewBoard(bo, "Cakes", []);
  const { errors, data } = await (await bo.context().newCDPSession(bo)).send("Page.getAppManifest");
  assert.deepEqual(errors, []);
  const { action, method, enctype } = JSON.parse(data ?? "").share_target;
  await becomes(
    () => bo.evaluate(async (at) => !!(await navigator.serviceWorker.getRegistration(at))?.active, action),
    true,
  );

  /** @param {() => Promise<void>} fill */
  async function share(fill) {
    const form = `<form action="${action}" method="${method}" enctype="${enctype}">
      <input name="text"><input type="file" name="file"><button>Share</button></form>`;
    await bo.evaluate((html) => void (document.body.innerHTML = html), form);
    await fill();
    await leads(bo, () => button(bo, "Share").click());
  }
  await share(() => bo.locator("[name=text]").fill(`Cake! ${blog}/cake`));
  await heading(bo, "Pin to").waitFor();
  await share(() => bo.locator("[name=file]").setInputFiles(picture(1)));
  await bo.locator(".dropzone img").waitFor();
  await button(bo, "Cakes").click();
  await sees(bo, "1 of 1 pinned");
});
