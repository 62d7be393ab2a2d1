/** What the oldest supported browsers lack, by MDN's compatibility data. */

import { createRequire } from "node:module";

const require = createRequire(import.meta.url);

export const MDN = require("@mdn/browser-compat-data");
export const BROWSERS = require("../frontend/static/browsers.json");

const MDN_NAMES = { ios_saf: "safari_ios" };

/** Whether `version` is `since` or later. MDN also writes "≤18", "preview" and false. */
const reaches = (version, since) =>
  /\d/.test(since) && version.localeCompare(since.replace("≤", ""), "en", { numeric: true }) >= 0;

function supports(browser, feature) {
  const [name, version] = browser.split(" ");
  return [feature.__compat.support[MDN_NAMES[name] ?? name]]
    .flat()
    .filter((entry) => !entry.flags && !entry.prefix && !entry.alternative_name)
    .some(
      (entry) => reaches(version, entry.version_added) && !reaches(version, entry.version_removed),
    );
}

/** The browsers that lack a node of MDN's tree. */
export const lacking = (feature) =>
  feature?.__compat ? BROWSERS.filter((browser) => !supports(browser, feature)) : [];
