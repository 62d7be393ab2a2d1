/**
 * What the browser remembers. Every value is stored as `{version, value}`, so that a later release
 * can tell what it is reading. Where storage is blocked or full, values last as long as the page.
 */

const PREFIX = "freecell:";
const VERSION = 1;

/** @type {Map<string, unknown>} */
const unsaved = new Map();

/**
 * @template T
 * @param {string} key
 * @param {T} fallback
 * @returns {T}
 */
export function load(key, fallback) {
  if (unsaved.has(key)) return /** @type {T} */ (unsaved.get(key));
  try {
    const stored = JSON.parse(localStorage.getItem(PREFIX + key) ?? "null");
    return stored?.version === VERSION ? stored.value : fallback;
  } catch {
    return fallback;
  }
}

/**
 * @param {string} key
 * @param {unknown} value
 * @returns {boolean} Whether it will outlast the page.
 */
export function save(key, value) {
  try {
    localStorage.setItem(PREFIX + key, JSON.stringify({ version: VERSION, value }));
    unsaved.delete(key);
  } catch {
    unsaved.set(key, value);
  }
  return !unsaved.has(key);
}

/** @param {string} key */
export function remove(key) {
  unsaved.delete(key);
  try {
    localStorage.removeItem(PREFIX + key);
  } catch {
    // Storage is blocked, so it holds nothing.
  }
}

export function keys() {
  try {
    const ours = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
    return ours.map((key) => key.slice(PREFIX.length));
  } catch {
    return [];
  }
}

/**
 * Changes one entry of a stored record, leaving those that other tabs wrote.
 * @param {string} key
 * @param {string} name
 * @param {unknown} value Undefined removes the entry.
 */
export function saveEntry(key, name, value) {
  const { [name]: _, ...others } = load(key, /** @type {Record<string, unknown>} */ ({}));
  save(key, value === undefined ? others : { ...others, [name]: value });
}
