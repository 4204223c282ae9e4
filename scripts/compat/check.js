// node check.js FILE… [--third-party FILE…]
import { readFileSync } from "node:fs";
import { usesInCss } from "./css.js";
import { isExcused } from "./excused.js";
import { usesInHtml } from "./html.js";
import { usesInJs } from "./js.js";
import { lacking } from "./support.js";

function usesIn(path, isOurs) {
  const text = readFileSync(path, "utf8");
  if (path.endsWith(".css")) return usesInCss(text);
  if (path.endsWith(".html")) return usesInHtml(text);
  if (path.endsWith("old-browser.js")) return usesInJs(text, { ecmaVersion: 5 });
  // A library tests for a feature before it calls it, but cannot do so for its own syntax.
  return usesInJs(text, { syntaxOnly: !isOurs });
}

function faultOf({ feature, prefixes, unreadable }, path) {
  if (unreadable) return unreadable;
  const browsers = lacking(feature, prefixes);
  return browsers.length > 0 && !isExcused(feature, path) ? `${feature} is missing from ${browsers.join(", ")}` : null;
}

const faults = new Set();
let isOurs = true;
for (const path of process.argv.slice(2)) {
  if (path === "--third-party") isOurs = false;
  else for (const use of usesIn(path, isOurs)) if (faultOf(use, path)) faults.add(`${path}:${use.line}: ${faultOf(use, path)}`);
}
console.log(faults.size > 0 ? [...faults].join("\n") : "Styles, scripts and templates suit the oldest supported browsers.");
process.exitCode = faults.size > 0 ? 1 : 0;
