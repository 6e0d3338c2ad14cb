// The toolbar button and the menu item. Both open one of the site's own pages, under the reader's
// own sign-in, so the extension holds no token.

import { collect } from "./collect.js";
import { attach, isForm, read } from "./pictures.js";

/**
 * A picture that waits for its form, which may come only after a sign-in.
 * @typedef {{ form: string, url: string, page: string, tabId: number, frameId: number }} Waiting
 */

/** The site's address. Without one, the reader is asked for it. */
async function site() {
  const { site } = await chrome.storage.local.get("site");
  if (typeof site === "string") return site;
  await chrome.runtime.openOptionsPage();
  return undefined;
}

/**
 * What a function gives in a tab, or nothing if it cannot run there.
 * @template {unknown[]} Args
 * @template Result
 * @param {chrome.scripting.InjectionTarget} target
 * @param {(...args: Args) => Result} func
 * @param {Args} args
 */
async function runIn(target, func, ...args) {
  const results = await chrome.scripting.executeScript({ target, func, args }).catch(() => []);
  return results[0]?.result;
}

chrome.runtime.onInstalled.addListener(async () => {
  await chrome.contextMenus.removeAll();
  chrome.contextMenus.create({ id: "picture", title: "Save picture to Pinloft", contexts: ["image"] });
  await site();
});

chrome.action.onClicked.addListener(async (tab) => {
  const origin = await site();
  if (!origin || tab.id === undefined) return;
  const url = (await runIn({ tabId: tab.id }, collect, origin)) ?? `${origin}/save`;
  await chrome.tabs.create({ url, openerTabId: tab.id });
});

chrome.contextMenus.onClicked.addListener(async ({ srcUrl: url, pageUrl: page = "", frameId = 0 }, tab) => {
  const origin = await site();
  if (!origin || !url || tab?.id === undefined) return;
  const form = `${origin}/new/pin?${new URLSearchParams({ title: tab.title ?? "", link: page })}`;
  const { id } = await chrome.tabs.create({ url: form, openerTabId: tab.id });
  if (id === undefined) return;
  // The browser stops this script when it idles, so what waits is kept outside it.
  await chrome.storage.session.set({ [id]: { form, url, page, tabId: tab.id, frameId } });
  await deliver(id);
});

chrome.tabs.onUpdated.addListener((id, { status }) => void (status === "complete" && deliver(id)));
chrome.tabs.onRemoved.addListener((id) => void chrome.storage.session.remove(String(id)));

/** @param {number} id The tab that may now show the form. */
async function deliver(id) {
  const waiting = /** @type {Waiting | undefined} */ ((await chrome.storage.session.get(String(id)))[id]);
  if (!waiting || !(await runIn({ tabId: id }, isForm, waiting.form))) return;
  await chrome.storage.session.remove(String(id));
  const { form, url, page, tabId, frameId } = waiting;
  // The page can read its own site's pictures as it showed them, and the extension any other's.
  const data = (await runIn({ tabId, frameIds: [frameId] }, read, url)) ?? (await read(url));
  if (data) return runIn({ tabId: id }, attach, form, data);
  // The server can do what neither can: name the page as the referrer to another host.
  await chrome.tabs.update(id, {
    url: new URL(`/save?${new URLSearchParams({ url: page, picture: url })}`, form).href,
  });
}
