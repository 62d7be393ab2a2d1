/**
 * The element with an id, which the page's template must hold.
 * @template {HTMLElement} [T=HTMLElement]
 * @param {string} id
 * @param {new () => T} [type]
 * @returns {T}
 */
export function byId(id, type) {
  const element = document.getElementById(id);
  if (!(element instanceof (type ?? HTMLElement))) throw new Error(`The page has no #${id}.`);
  return /** @type {T} */ (element);
}

/**
 * Makes an element. Strings among the children stay text.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} [properties]
 * @param {(Node | string)[]} children
 * @returns {NoInfer<HTMLElementTagNameMap[Tag]>}
 */
export function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/**
 * What a template passed with `json_script`.
 * @param {string} id
 */
export const pageData = (id) => JSON.parse(byId(id).textContent ?? "null");

/** What the operator calls this site. */
export const siteName = () =>
  document.querySelector("meta[name=application-name]")?.getAttribute("content") ?? "";

/**
 * Writes text only if it differs, which spares the browser a layout.
 * @param {HTMLElement} element
 * @param {string | number} text
 */
export function setText(element, text) {
  if (element.textContent !== String(text)) element.textContent = String(text);
}

/** @type {Set<() => unknown>} */
const postponed = new Set();

function catchUp() {
  // Each on its own, so that one's error stops no other.
  for (const update of postponed) queueMicrotask(update);
  postponed.clear();
}

// A hidden page gets no frames.
document.addEventListener("visibilitychange", catchUp);

/**
 * Makes a listener that waits until the next frame has been drawn, and then runs once.
 * @param {() => unknown} update
 */
export const afterNextFrame = (update) => () => {
  if (!postponed.size) requestAnimationFrame(() => setTimeout(catchUp));
  postponed.add(update);
  if (document.hidden) catchUp();
};
