// One person's day: setting the site up, and adding, ordering, deleting and restoring pins.

import assert from "node:assert/strict";
import { test } from "node:test";
import { picture } from "./pictures.js";
import { PHONE, startSite } from "./site.js";
import { becomes, button, choose, heading, leads, link, openNewBoard, saves, sees, tiles, titles } from "./steps.js";

test("the admin sets the site up, uploads, reorders, deletes and restores", async (t) => {
  const { ada, stranger, setUpLink } = await startSite(t);
  assert.equal((await (await stranger()).goto(setUpLink))?.status(), 403);

  await link(ada, "New board").click();
  await ada.getByLabel("Name").fill("Cakes");
  await leads(ada, () => button(ada, "Create board").click());
  await sees(ada, "No pins here yet");

  const page = { name: "page.jpg", mimeType: "image/jpeg", buffer: Buffer.from("<!doctype html><html></html>") };
  const choosing = ada.waitForEvent("filechooser");
  await button(ada, "Add pins").click();
  await (await choosing).setFiles([picture(1), page, picture(2), picture(3)]);
  await sees(ada, "3 of 4 pinned, 1 failed");
  assert.match(await ada.locator("[data-state=failed]").innerText(), /page\.jpg[^]*web page/);
  assert.equal(await tiles(ada).count(), 3);
  await sees(ada, "3 pins");

  const order = () => tiles(ada).evaluateAll((all) => all.map((tile) => tile.dataset.id));
  await ada.reload();
  const [a, b, c] = await order();
  await saves(ada, () => tiles(ada).first().dragTo(tiles(ada).last(), { steps: 5 }));
  assert.deepEqual(await order(), [b, c, a]);
  await ada.reload();
  assert.deepEqual(await order(), [b, c, a]);

  await button(ada, "Organize").click();
  await tiles(ada).nth(0).click();
  await tiles(ada).nth(1).click();
  await sees(ada, "2 selected");
  await button(ada, "Delete").click();
  await becomes(order, [a]);
  await leads(ada, () => button(ada, "Undo").click());
  assert.deepEqual(await order(), [b, c, a]);

  await leads(ada, () => tiles(ada).first().click());
  await leads(ada, () => choose(ada, "More about this pin", "Delete"));
  await sees(ada, "Moved 1 pin to the trash.");
  assert.deepEqual(await order(), [c, a]);
  await leads(ada, () => choose(ada, "Your account", "Trash"));
  await button(ada, "Restore").click();
  await sees(ada, "The trash is empty");
  await ada.goto("/ada/cakes");
  assert.deepEqual(await order(), [b, c, a]);

  await leads(ada, () => choose(ada, "More about this board", "Delete board"));
  await sees(ada, "No boards yet");
  await leads(ada, () => button(ada, "Undo").click());
  assert.deepEqual(await order(), [b, c, a]);
});

test("dropped and pasted pictures are pinned, to a new board if need be", async (t) => {
  const { ada } = await startSite(t);
  /** @param {"drop" | "paste"} how */
  const bring = (how) =>
    ada.evaluate(
      ({ how, bytes }) => {
        const data = new DataTransfer();
        data.items.add(new File([new Uint8Array(bytes)], "brought.png"));
        const drop = new DragEvent("drop", { dataTransfer: data });
        dispatchEvent(how === "drop" ? drop : new ClipboardEvent("paste", { clipboardData: data }));
      },
      { how, bytes: [...picture(how.length).buffer] },
    );

  await ada.waitForLoadState();
  await bring("drop");
  await ada.getByText("Title, description and link").click();
  await ada.getByLabel("Title").fill("Dropped");
  await ada.getByLabel("Link", { exact: true }).fill("javascript:alert(1)");
  await ada.getByLabel("Find or name a board").fill("Finds");
  await button(ada, "Create “Finds”").click();
  await sees(ada, "must be a web address");
  await ada.getByLabel("Link", { exact: true }).fill("example.com/found");
  await button(ada, "Create “Finds”").click();
  await sees(ada, "1 of 1 pinned");
  await leads(ada, () => link(ada, "View").click());

  await bring("paste");
  await becomes(() => tiles(ada).count(), 2);
  await link(ada, "Dropped").click();
  assert.equal(await link(ada, "Visit example.com").getAttribute("href"), "https://example.com/found");
  const download = ada.waitForEvent("download");
  await link(ada, "Download").click();
  assert.match((await download).suggestedFilename(), /\.png$/);
});

test("pins move into sections, and boards are renamed, merged and archived", async (t) => {
  const { ada } = await startSite(t);
  await openNewBoard(ada, "Food", ["Bread"]);
  await openNewBoard(ada, "Cakes", ["Lemon", "Plum"]);
  await choose(ada, "More about this board", "Add a section");
  await ada.getByLabel("Name").fill("Fruit");
  await leads(ada, () => button(ada, "Add section").click());

  await button(ada, "Organize").click();
  await ada.getByLabel("Select Plum").check();
  await button(ada, "Move").click();
  await button(ada, /Fruit$/).click();
  await becomes(() => titles(ada), ["Lemon"]);
  await becomes(() => ada.locator(".sections small").innerText(), "1 pin");

  await choose(ada, "More about this board", "Edit board");
  await ada.getByLabel("Name").fill("food");
  await button(ada, "Save").click();
  await sees(ada, "There is already a board named “Food”.");
  await ada.getByLabel("Name").fill("Bánh ngọt");
  await leads(ada, () => button(ada, "Save").click());
  await ada.goto("/ADA/cakes/fruit");
  assert.equal(decodeURI(new URL(ada.url()).pathname), "/ada/bánh-ngọt/fruit/");
  assert.deepEqual(await titles(ada), ["Plum"]);

  await choose(ada, "More about this board", "Rename section");
  assert.equal(await ada.getByLabel("Name", { exact: true }).inputValue(), "Fruit");
  await ada.keyboard.press("Escape");
  await choose(ada, "More about this board", "Merge or delete section");
  await leads(ada, () => button(ada, "Move pins and remove section").click());
  await choose(ada, "More about this board", "Merge into another board");
  await ada.getByRole("dialog").getByRole("combobox").selectOption("Food (public)");
  await leads(ada, () => button(ada, "Merge boards").click());
  await heading(ada, "Food").waitFor();
  assert.deepEqual((await titles(ada)).sort(), ["Bread", "Lemon", "Plum"]);

  await leads(ada, () => choose(ada, "More about this board", "Archive"));
  await ada.goto("/ada/");
  await sees(ada, "No boards yet");
  await link(ada, "Archived").click();
  await sees(ada, "3 pins");
});

test("a thumb reorders pins by their handles, and arrow keys reorder boards", async (t) => {
  const bo = await (await startSite(t)).invite("bo", PHONE);
  await openNewBoard(bo, "Bread", []);
  await openNewBoard(bo, "Cakes", ["Lemon", "Plum"]);
  await button(bo, "Organize").tap();
  const [from, to] = await button(bo, /^Reorder/).evaluateAll((grips) =>
    grips.map((grip) => grip.getBoundingClientRect()).map(({ x, y }) => ({ x: x + 20, y: y + 20 })),
  );
  assert.ok(from && to);
  const screen = await bo.context().newCDPSession(bo);
  await screen.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [from] });
  await screen.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: [to] });
  await saves(bo, () => screen.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] }));
  await bo.reload();
  assert.deepEqual(await titles(bo), ["Plum", "Lemon"]);

  await bo.goto("/bo/");
  await button(bo, "Organize").press("Enter");
  await saves(bo, () =>
    button(bo, /^Reorder/)
      .last()
      .press("ArrowUp"),
  );
  await bo.reload();
  assert.deepEqual(await bo.locator(".cards b").allTextContents(), ["Bread", "Cakes"]);
});

test("the grid shows a tall picture whole, and only the top of one that would fill many screens", async (t) => {
  const { ada } = await startSite(t);
  await openNewBoard(ada, "Charts", []);
  await ada.locator("[data-pick-files]").setInputFiles([picture(1, 60 * 8), picture(2, 60 * 40)]);
  await sees(ada, "2 of 2 pinned");
  const shapes = await tiles(ada)
    .locator("img")
    .evaluateAll((images) => images.map((image) => Math.round(image.clientHeight / image.clientWidth)));
  assert.deepEqual(shapes.sort(), [4, 8]);
});
