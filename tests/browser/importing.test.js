// Bringing a collection in, and taking it out.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";
import { picture } from "./pictures.js";
import { PHONE, startSite } from "./site.js";
import { button, leads, link, sees } from "./steps.js";

/**
 * @param {import("playwright-core").Page} page
 * @param {{ name: string, mimeType: string, buffer: Buffer }} file
 */
async function bring(page, file) {
  await page.goto("/settings/import");
  await page.getByLabel("Choose or drop a file").setInputFiles(file);
  await button(page, "Import").click();
}

test("one member's export is imported by another, who follows it to its end", async (t) => {
  const { ada, invite } = await startSite(t);
  await bring(ada, picture(1));
  await sees(ada, "Everything is here.");
  await leads(ada, () => link(ada, "Export").click());
  const [download] = await Promise.all([ada.waitForEvent("download"), link(ada, "Download everything").click()]);
  assert.equal(download.suggestedFilename(), "pinloft-ada.zip");

  const bo = await invite("bo", PHONE);
  await bring(bo, { name: "ada.zip", mimeType: "application/zip", buffer: await readFile(await download.path()) });
  await sees(bo, "1 added, 0 already here, 0 failed");

  await bring(bo, { name: "pins.csv", mimeType: "text/csv", buffer: Buffer.from("Media URL,Pinterest board\n,Cakes") });
  await sees(bo, "Its Media URL is not a web address.");
  await leads(bo, () => button(bo, "Retry").click());
  await leads(bo, () => button(bo, "Clear").click());
  assert.equal(await bo.getByText("pins.csv").count(), 0);
});
