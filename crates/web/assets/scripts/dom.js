// Typed ways to find elements and to hear from them.

/**
 * The first match, which the templates guarantee.
 * @template {Element} T
 * @param {ParentNode} root
 * @param {string} selector
 * @param {new () => T} type
 * @returns {T}
 */
export function one(root, selector, type) {
  const found = root.querySelector(selector);
  if (!(found instanceof type)) throw new Error(`The page has no ${selector}.`);
  return found;
}

/**
 * @param {ParentNode} root
 * @param {string} selector
 * @returns {HTMLElement[]}
 */
export function all(root, selector) {
  return [...root.querySelectorAll(selector)].filter((found) => found instanceof HTMLElement);
}

/**
 * Listens for events inside any element that matches, now or later.
 * @template {keyof DocumentEventMap} K
 * @param {K} type
 * @param {string} selector
 * @param {(element: HTMLElement, event: DocumentEventMap[K]) => unknown} listener
 */
export function on(type, selector, listener) {
  document.addEventListener(type, (event) => {
    const element = event.target instanceof Element && event.target.closest(selector);
    if (element instanceof HTMLElement) listener(element, event);
  });
}

/**
 * A copy of the element in one of the page's templates.
 * @param {string} id
 */
export function stamp(id) {
  const { content } = one(document, `#${id}`, HTMLTemplateElement);
  return one(document.importNode(content, true), "*", HTMLElement);
}
