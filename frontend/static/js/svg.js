/**
 * Makes an SVG element.
 * @param {string} tag
 * @param {Record<string, string | number>} [attributes]
 * @param {Node[]} children
 */
export function drawn(tag, attributes = {}, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

/** As parts/icon.html. @param {string} name */
export function icon(name) {
  const href = `${new URL("../img/icons.svg", import.meta.url)}#${name}`;
  return drawn("svg", { class: "icon", "aria-hidden": "true" }, drawn("use", { href }));
}
