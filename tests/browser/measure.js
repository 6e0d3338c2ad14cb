// Measures the first view of a page.

/**
 * @param {import("playwright-core").Page} page One that has loaded nothing yet.
 * @param {string} url
 */
export async function firstView(page, url) {
  const response = await page.goto(url, { waitUntil: "networkidle" });
  if (!response?.ok()) throw new Error(`${url} answered ${response?.status()}.`);
  return page.evaluate(() => {
    const observer = new PerformanceObserver(() => {});
    observer.observe({ type: "layout-shift", buffered: true });
    const code = performance.getEntriesByType("resource").filter(({ name }) => /\.(js|css)$/.test(name));
    return {
      layout_shift: observer.takeRecords().reduce((sum, shift) => sum + shift.toJSON().value, 0),
      script_and_style_bytes: code.reduce((sum, file) => sum + file.toJSON().encodedBodySize, 0),
    };
  });
}
