/**
 * A key's name, in lower case. On a layout of another script it is the Latin letter in that place.
 * @param {KeyboardEvent} event
 */
export function keyOf({ key, code }) {
  const isForeign = /^\p{L}$/u.test(key) && !/\p{Script=Latin}/u.test(key);
  return (isForeign && /^Key[A-Z]$/.test(code) ? code.slice(-1) : key).toLowerCase();
}
