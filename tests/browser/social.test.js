// Two people, one of them on a phone.

import assert from "node:assert/strict";
import { test } from "node:test";
import { picture } from "./pictures.js";
import { PHONE, startSite } from "./site.js";
import { becomes, button, choose, leads, link, openNewBoard, saves, sees, tiles, titles } from "./steps.js";

test("two people follow, repin, like, comment and hear of it", async (t) => {
  const { ada, invite } = await startSite(t);
  const bo = await invite("bo", PHONE);
  await openNewBoard(ada, "Cakes", ["Lemon", "Plum"]);

  await bo.goto("/ada/");
  await button(bo, "Follow").tap();
  await sees(bo, "1 follower");
  await button(bo, "Following").waitFor();
  await leads(bo, () => link(bo, "Home").tap());
  assert.deepEqual(await titles(bo), ["Lemon", "Plum"]);

  await link(tiles(bo).first(), "Save").tap();
  await bo.getByLabel("Find or name a board").fill("To bake");
  await button(bo, "Create “To bake”").tap();
  await sees(bo, "Saved to To bake.");
  await link(tiles(bo).last(), "Save").tap();
  await saves(bo, () => button(bo, "To bake").tap());
  await link(tiles(bo).last(), "Save").tap();
  await sees(bo, "Already saved to To bake");
  await leads(bo, () => link(bo.getByRole("dialog"), "To bake").tap());
  await leads(bo, () => link(bo, "from ada").tap());

  await button(bo, "Like").tap();
  await bo.getByRole("button", { name: "Like", pressed: true }).waitFor();
  await bo.getByLabel("Add a comment").fill("Which plums, @ada?");
  await button(bo, "Post").tap();
  await link(bo, "@ada").waitFor();

  const unread = async () => (await ada.request.get("/notifications/unread")).text();
  await becomes(unread, "5");
  await ada.goto("/");
  await leads(ada, () => link(ada, "Notifications, 5 unread").click());
  for (const news of ["followed you", "saved your pin", "liked your pin", "mentioned you"]) await sees(ada, news);
  await becomes(unread, "0");
  await leads(ada, () => link(ada, /Which plums/).click());
  await link(ada, "Reply").click();
  await ada.getByRole("textbox", { name: "Comment" }).fill("Damsons.");
  await button(ada, "Post").click();
  await ada.locator(".reply").getByText("Damsons.").waitFor();

  await bo.goto("/notifications");
  await sees(bo, "Damsons.");
  await bo.goto("/bo/_likes/");
  assert.deepEqual(await titles(bo), ["Plum"]);

  await link(ada, "Edit").click();
  await ada.getByRole("textbox", { name: "Comment" }).fill("Greengages.");
  await button(ada, "Post").click();
  await sees(ada, "edited");
  await button(ada.locator(".reply"), "Delete").click();
  await button(ada, "Delete comment").click();
  await becomes(() => ada.locator(".comment").count(), 1);

  await ada.goto("/bo/");
  await choose(ada, "More about this profile", "Block");
  await leads(ada, () => button(ada.getByRole("alertdialog"), "Block").click());
  assert.equal((await bo.goto("/ada/cakes/"))?.status(), 404);
});

test("a secret board is shared with a member and a guest, until each is shut out", async (t) => {
  const { ada, invite, stranger } = await startSite(t);
  const [bo, guest] = [await invite("bo", PHONE), await stranger()];
  const board = await openNewBoard(ada, "Party", ["Bunting"], true);
  assert.equal((await bo.goto(board))?.status(), 404);
  const hidden = await bo.content();
  await bo.goto("/nobody/nothing/");
  assert.equal(hidden, await bo.content());

  await choose(ada, "More about this board", "Invite people");
  await ada.getByLabel("Invite by username").fill("@bo");
  await button(ada, "Invite").click();
  await sees(ada, "Invited");
  await bo.goto("/notifications");
  await leads(bo, () => button(bo, "Accept").tap());
  await bo.locator("[data-pick-files]").setInputFiles(picture(99));
  await becomes(() => tiles(bo).count(), 2);
  await button(bo, "Organize").tap();
  assert.equal(await bo.getByRole("checkbox").count(), 1);

  await ada.reload();
  assert.equal(await tiles(ada).count(), 2);
  await link(ada, "2 members").click();
  await button(ada, "Remove").click();
  await saves(ada, () => button(ada.getByRole("alertdialog"), "Remove").click());
  assert.equal((await bo.reload())?.status(), 404);

  await ada.goto(board);
  await choose(ada, "More about this board", "Guest link");
  await button(ada, "Make a guest link").click();
  await guest.goto(await ada.getByRole("textbox", { name: "Guest link" }).inputValue());
  await link(guest, "Bunting").click();
  await becomes(() => guest.locator("figure img").evaluate((image) => Reflect.get(image, "naturalWidth")), 60);
  assert.equal(await guest.locator("meta[property]").count(), 0);
  await button(ada, "Revoke link").click();
  await saves(ada, () => button(ada, "Revoke").click());
  assert.equal((await guest.reload())?.status(), 404);
});

test("a half-written comment outlasts a reply to another, and a posted one leaves the box empty", async (t) => {
  const { ada } = await startSite(t);
  await openNewBoard(ada, "Cakes", ["Lemon"]);
  await leads(ada, () => tiles(ada).click());
  const box = ada.getByLabel("Add a comment");
  await box.fill("First");
  await button(ada, "Post").click();
  await sees(ada, "1 comment");
  assert.equal(await box.inputValue(), "");

  await box.fill("Half a th");
  await link(ada, "Reply").click();
  await ada.getByRole("dialog").getByRole("textbox").fill("Second");
  await button(ada.getByRole("dialog"), "Post").click();
  await sees(ada, "2 comments");
  assert.equal(await box.inputValue(), "Half a th");
});
