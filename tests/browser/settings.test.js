// A member's settings, and the admin's.

import assert from "node:assert/strict";
import { test } from "node:test";
import { picture } from "./pictures.js";
import { PASSWORD, startSite } from "./site.js";
import { button, choose, heading, leads, link, openNewBoard, sees } from "./steps.js";

test("a member changes their picture and password, and revokes a token", async (t) => {
  const { ada } = await startSite(t);
  await ada.goto("/settings");
  await leads(ada, () => ada.getByLabel("Choose a picture").setInputFiles(picture(1)));
  assert.equal(await ada.locator("img.avatar").count(), 2);

  await leads(ada, () => link(ada, "Password").click());
  await ada.getByLabel("Current password").fill("forgotten");
  await ada.getByLabel("New password").fill("battery staple");
  await button(ada, "Change password").click();
  await sees(ada, "Your current password is wrong.");
  await ada.getByLabel("Current password").fill(PASSWORD);
  await leads(ada, () => button(ada, "Change password").click());
  await sees(ada, "Changed your password");

  await link(ada, "API tokens").click();
  await ada.getByLabel("What is the token for?").fill("Backups");
  await button(ada, "Create token").click();
  assert.match(await ada.getByLabel("Token", { exact: true }).inputValue(), /^pinloft_/);
  await leads(ada, () => link(ada, "Done").click());
  await button(ada, "Revoke").click();
  await leads(ada, () => button(ada.getByRole("alertdialog"), "Revoke").click());
  assert.equal(await ada.getByText("Backups").count(), 0);

  await leads(ada, () => choose(ada, "Your account", "Sign out"));
  await ada.goBack();
  await heading(ada, "Sign in").waitFor();
});

test("only the admin opens sign-up or requires signing in, which then leads to the page asked for", async (t) => {
  const { ada, invite, stranger } = await startSite(t);
  const [bo, visitor] = [await invite("bo"), await stranger()];
  for (const page of ["site", "invitations", "tasks"])
    assert.equal((await bo.goto(`/settings/${page}`))?.status(), 403);
  assert.equal((await visitor.goto("/join"))?.status(), 403);
  const board = await openNewBoard(ada, "Cakes", ["Lemon"]);
  await visitor.goto(board);
  await button(visitor, "Follow").click();
  await heading(visitor, "Sign in").waitFor();

  await ada.goto("/settings/site");
  await ada.getByLabel("Open sign-up").check();
  await ada.getByLabel("Require sign-in").check();
  await leads(ada, () => button(ada, "Save settings").click());
  assert.equal((await visitor.goto("/join"))?.status(), 200);
  for (const page of ["/", "/search?q=lemon", `${board}feed.rss`, board]) {
    assert.equal((await visitor.goto(page))?.status(), 401);
  }
  await visitor.getByLabel("Username or email").fill("bo@example.com");
  await visitor.getByLabel("Password").fill(PASSWORD);
  await button(visitor, "Sign in").click();
  await link(visitor, "Lemon").waitFor();
});

test("a profile picture that is refused leaves one where another can be chosen", async (t) => {
  const { ada } = await startSite(t);
  await ada.goto("/settings/");
  const empty = { name: "me.jpg", mimeType: "image/jpeg", buffer: Buffer.of() };
  await leads(ada, () => ada.getByLabel("Choose a picture").setInputFiles(empty));
  await sees(ada, "The file is empty.");
  await leads(ada, () => ada.getByLabel("Choose a picture").setInputFiles(picture(1)));
  await button(ada, "Remove").waitFor();
});
