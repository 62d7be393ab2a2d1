/** Holds the lowered CSS to what the oldest supported browsers read. */

import { BROWSERS, lacking, MDN } from "./support.js";

/** A browser that lacks one of these properties skips it, and the page works as well. */
const HARMLESS = [
  "-webkit-tap-highlight-color",
  "accent-color",
  "cursor",
  "forced-color-adjust",
  "resize",
  "scrollbar-width",
  "text-size-adjust",
  "text-wrap",
];

const isMissing = (feature) => lacking(feature).length > 0;
const children = (node) => Object.entries(node).filter(([name]) => name !== "__compat");
const descendants = (node) => children(node).flatMap(([, child]) => [child, ...descendants(child)]);
/** MDN's names with an underscore describe a behaviour, and are not written in CSS. */
const missingWords = (node) =>
  children(node).flatMap(([name, child]) => (!name.includes("_") && isMissing(child) ? name : []));

const functions = descendants(MDN.css.types)
  .filter(isMissing)
  .flatMap(
    ({ __compat }) => __compat.description?.match(/^<code>([\w-]+)\(\)<\/code>$/)?.[1] ?? [],
  );

const keywords = children(MDN.css.properties)
  .filter(([name]) => !HARMLESS.includes(name))
  .map(([name, property]) => [
    name,
    missingWords(property).map((word) => new RegExp(`(?<![\\w-])${word}(?![\\w-])`)),
  ]);

const relativeColours = isMissing(MDN.css.types.color.rgb.relative_syntax)
  ? [/(rgb|hsl|hwb|lab|lch|color)a?\(from /]
  : [];

const message = (...found) => `A supported browser lacks ${found.join(": ")}`;

export default {
  plugins: ["stylelint-browser-compat"],
  rules: {
    "plugin/browser-compat": [
      true,
      { browserslist: BROWSERS, allow: { features: HARMLESS.map((name) => `properties.${name}`) } },
    ],
    // The plugin knows properties, selectors and at-rules, but few of the newer values.
    "function-disallowed-list": [functions, { message }],
    "unit-disallowed-list": [missingWords(MDN.css.types.length), { message }],
    "declaration-property-value-disallowed-list": [
      { ...Object.fromEntries(keywords), "/./": relativeColours },
      { message },
    ],
  },
};
