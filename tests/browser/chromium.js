// Starts the Chromium on PATH.

import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";

export function launch() {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const candidates = ["chromium", "chromium-browser"].flatMap((name) => folders.map((folder) => join(folder, name)));
  const executablePath = candidates.find(existsSync);
  if (!executablePath) throw new Error("These tests need chromium on PATH.");
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}
