// Drops each tile, in document order, into the shortest column. Tops never decrease, so the order
// on screen is the order of the keyboard and of a screen reader.

import { all } from "./dom.js";

/** @type {WeakMap<Element, number>} */
const columnCounts = new WeakMap();

/**
 * Places the tiles of a grid. Any other list is left alone.
 * @param {HTMLElement} grid
 */
export function layOut(grid) {
  if (!grid.matches(".grid")) return;
  const style = getComputedStyle(grid);
  const columns = style.gridTemplateColumns.split(" ").length;
  const gap = parseFloat(style.rowGap);
  const tiles = all(grid, ":scope > li");

  // A tile is measured in a column that exists. Pictures state their size, so none has to load.
  const recounted = columnCounts.get(grid) !== columns;
  columnCounts.set(grid, columns);
  for (const tile of tiles) {
    if (recounted || !tile.style.gridColumn) tile.style.gridColumn = "1 / span 1";
  }
  grid.classList.add("laid");
  const measured = tiles.map((tile) => ({ tile, height: tile.offsetHeight }));

  const bottoms = Array.from({ length: columns }, () => 0);
  for (const { tile, height } of measured) {
    const top = Math.min(...bottoms);
    const column = bottoms.indexOf(top);
    tile.style.gridColumn = `${column + 1} / span 1`;
    tile.style.insetBlockStart = `${top}px`;
    bottoms[column] = top + height + gap;
  }
  grid.style.blockSize = `${Math.max(...bottoms)}px`;
}

for (const grid of all(document, ".grid")) {
  layOut(grid);
  new MutationObserver(() => layOut(grid)).observe(grid, { childList: true });
  addEventListener("resize", () => layOut(grid));
}
