/** Holds the JavaScript to what the oldest supported browsers run. Biome does the other linting. */

import parser from "@typescript-eslint/parser";
import esX from "eslint-plugin-es-x";
import { webApis } from "./web-apis.js";

/** A device that never sends one of these events has no need of its listener. */
const harmless = ["Element.oncontextmenu", "Element.ontouchend", "Element.ontouchmove"];

export default [
  // The last edition that Safari 16.4 has in full.
  esX.configs["flat/restrict-to-es2023"],
  esX.configs["flat/restrict-to-es2023-intl-api"],
  esX.configs["flat/no-new-in-esnext"],
  esX.configs["flat/no-new-in-esnext-intl-api"],
  {
    languageOptions: { parser, parserOptions: { project: true } },
    plugins: { browsers: { rules: { "web-apis": webApis } } },
    rules: { "browsers/web-apis": ["error", { harmless }] },
  },
];
