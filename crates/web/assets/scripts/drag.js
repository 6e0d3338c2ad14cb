// Drags an item to another's place: from anywhere on it with a mouse, and by its handle with a
// thumb, which otherwise scrolls.

import { on } from "./dom.js";
import { ITEM, MOVABLE, takePlace } from "./reorder.js";

/** How far a press travels before it is a drag and no longer a click. */
const SLACK = 8;
/** How near the top or bottom of the window a drag scrolls it. */
const EDGE = 90;

/**
 * @param {HTMLElement} item
 * @param {PointerEvent} press
 */
function drag(item, press) {
  const listening = new AbortController();
  const { signal } = listening;
  let pointer = press;
  let lifted = false;
  /** @type {HTMLElement | undefined} */
  let target;

  function follow() {
    if (signal.aborted) return;
    const { clientX: x, clientY: y } = pointer;
    scrollBy(0, (Math.max(0, y - innerHeight + EDGE) - Math.max(0, EDGE - y)) / 4);
    item.style.translate = `${x + scrollX - start.x}px ${y + scrollY - start.y}px`;
    const under = document.elementFromPoint(x, y)?.closest(ITEM);
    target?.classList.remove("landing");
    target = under instanceof HTMLElement && under.parentElement === item.parentElement ? under : undefined;
    target?.classList.add("landing");
  }

  function followEachFrame() {
    follow();
    if (!signal.aborted) requestAnimationFrame(followEachFrame);
  }

  /** @param {PointerEvent} event */
  function move(event) {
    pointer = event;
    if (lifted || Math.hypot(event.clientX - press.clientX, event.clientY - press.clientY) < SLACK) return;
    lifted = true;
    item.classList.add("lifted");
    document.body.classList.add("dragging");
    followEachFrame();
  }

  /** @param {boolean} dropped */
  function end(dropped) {
    if (lifted) follow();
    listening.abort();
    item.classList.remove("lifted");
    document.body.classList.remove("dragging");
    target?.classList.remove("landing");
    if (dropped && target) takePlace(item, target);
    else item.style.translate = "";
  }

  const start = { x: press.pageX, y: press.pageY };
  addEventListener("pointermove", move, { signal });
  addEventListener("pointerup", () => end(true), { signal });
  addEventListener("pointercancel", () => end(false), { signal });
  addEventListener("keydown", ({ key }) => key === "Escape" && end(false), { signal });
}

on("pointerdown", MOVABLE, (item, press) => {
  const byHandle = press.target instanceof Element && press.target.matches(".grip");
  if (press.button === 0 && (byHandle || press.pointerType === "mouse")) drag(item, press);
});

// The browser's own dragging of links and pictures would cancel ours.
on("dragstart", ITEM, (_item, event) => event.preventDefault());
