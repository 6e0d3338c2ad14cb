// Prints the layout shift and the compressed script and style of a page's first view, as JSON.

import { launch } from "./chromium.js";
import { firstView } from "./measure.js";

const url = process.argv[2];
if (!url) throw new Error("Usage: node tests/browser/first-view.js URL");

const browser = await launch();
try {
  console.log(JSON.stringify(await firstView(await browser.newPage(), url)));
} finally {
  await browser.close();
}
