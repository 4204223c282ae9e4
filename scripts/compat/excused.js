// What a supported browser lacks, and may be used all the same. A feature's values go with it.
const SUPPLIED_BY_FALLBACKS_JS = [
  "html.elements.dialog",
  "api.HTMLDialogElement.showModal",
  "css.selectors.backdrop",
  "javascript.builtins.Array.at",
  "javascript.builtins.Array.findLast",
];

const HARMLESS_WHEN_IGNORED = [
  "css.at-rules.media.scripting",
  "css.properties.-webkit-touch-callout",
  "css.properties.accent-color",
  "css.properties.cursor",
  "css.properties.forced-color-adjust",
  // The page's `break-word` remains.
  "css.properties.overflow-wrap.anywhere",
  "css.properties.overscroll-behavior",
  "css.properties.user-select.all",
  // The browser's own focus ring remains.
  "css.selectors.focus-visible",
  "api.HTMLElement.autocapitalize",
  "html.global_attributes.autocapitalize",
  "html.global_attributes.autocorrect",
  "html.global_attributes.autofocus",
];

// Our own objects have members of these names, and the check knows no types.
const NAMESAKES = ["api.HTMLButtonElement.command", "javascript.builtins.Iterator.drop", "javascript.builtins.Iterator.take"];

const IN_ONE_FILE = {
  // For --screen-height, which fallbacks.js sets.
  "css/base.css": ["css.types.length.viewport_percentage_units_dynamic"],
  // The browser's own paper size, margins and page breaks remain.
  "css/print.css": ["css.at-rules.page", "css.properties.size", "css.properties.break-after", "css.properties.print-color-adjust"],
  // These look before they call.
  "js/attention.js": ["api.Notification"],
  "js/duplicate/slips.js": ["api.AbortSignal.timeout_static"],
  "js/duplicate/hall.js": [
    "api.Navigator.wakeLock",
    "api.Document.fullscreenEnabled",
    "api.Document.fullscreenElement",
    "api.Document.exitFullscreen",
    "api.Element.requestFullscreen",
  ],
  // The rack ignores presses anyway, outside a try.
  "js/analysis/notebook.js": ["api.HTMLElement.inert"],
  // Safari reads it from 16.4. Before that, the API's page says so and links to the schema.
  "swagger-ui-bundle.js": ["javascript.regular_expressions.lookbehind_assertion"],
};

export function isExcused(feature, path) {
  const here = Object.entries(IN_ONE_FILE).flatMap(([file, features]) => (path.endsWith(file) ? features : []));
  return [...SUPPLIED_BY_FALLBACKS_JS, ...HARMLESS_WHEN_IGNORED, ...NAMESAKES, ...here].some((excused) => `${feature}.`.startsWith(`${excused}.`));
}
