// What the oldest supported browsers have, according to MDN's compatibility data.
import { createRequire } from "node:module";

export const data = createRequire(import.meta.url)("@mdn/browser-compat-data");

// docs/playing/browsers.md and static/js/old-browser.js say the same.
const OLDEST = { safari_ios: "15", safari: "15", firefox: "115", chrome: "104" };

// A feature is named by its path in the data, such as "css.selectors.has".
const entryOf = (feature) => feature.split(".").reduce((node, key) => (node && Object.hasOwn(node, key) ? node[key] : undefined), data);
export const isKnown = (feature) => Boolean(entryOf(feature)?.__compat);

// "≤13" stands for "13, if not before". `false` and "preview" are no version at all.
const hasReached = (version, since) => /\d/.test(since) && version.localeCompare(since.replace("≤", ""), "en", { numeric: true }) >= 0;

// Returns the browsers that lack the feature, both under its own name and with any of these prefixes.
export function lacking(feature, prefixes = []) {
  if (!isKnown(feature)) return [];
  const { support } = entryOf(feature).__compat;
  const has = (browser, version) =>
    [support[browser]].flat().some((statement) => {
      if (statement.flags || statement.alternative_name || (statement.prefix && !prefixes.includes(statement.prefix))) return false;
      return hasReached(version, statement.version_added) && !hasReached(version, statement.version_removed);
    });
  return Object.entries(OLDEST)
    .filter(([browser, version]) => !has(browser, version))
    .map(([browser, version]) => `${data.browsers[browser].name} ${version}`);
}
