// The features that a style sheet uses.
import { parse, walk } from "css-tree";
import { isKnown } from "./support.js";

const UNITS = [
  [/^cq/, "container_query_length_units"],
  [/^dv/, "viewport_percentage_units_dynamic"],
  [/^sv/, "viewport_percentage_units_small"],
  [/^lv/, "viewport_percentage_units_large"],
];
// A function is filed under the type that it returns, or by itself.
const TYPES = ["", "color.", "gradient.", "image.", "basic-shape.", "easing-function.", "transform-function.", "filter-function."];

function featuresOfValue(node, property) {
  switch (node.type) {
    case "Identifier":
      return [`css.properties.${property}.${node.name}`, `css.types.global_keywords.${node.name}`];
    case "Function": {
      const feature = TYPES.map((type) => `css.types.${type}${node.name}`).find(isKnown);
      const isRelative = node.children.first?.name === "from";
      return feature ? [feature, ...(isRelative ? [`${feature}.relative_syntax`] : [])] : [];
    }
    case "Dimension":
      return [`css.types.length.${UNITS.find(([pattern]) => pattern.test(node.unit))?.[1] ?? node.unit}`];
    case "Operator":
      return property === "content" && node.value.trim() === "/" ? ["css.properties.content.alt_text"] : [];
    default:
      return [];
  }
}

function featuresOfRule(node, { rule }) {
  switch (node.type) {
    case "Atrule":
      return [`css.at-rules.${node.name}`];
    case "Feature":
      return [`css.at-rules.media.${node.name.replace(/^(min|max)-/, "")}`];
    case "FeatureRange":
      return ["css.at-rules.media.range_syntax"];
    case "PseudoClassSelector":
    case "PseudoElementSelector":
      return [`css.selectors.${node.name}`];
    case "Nth":
      return node.selector ? ["css.selectors.nth-child.of_syntax"] : [];
    case "Rule":
      return rule ? ["css.selectors.nesting"] : [];
    default:
      return [];
  }
}

function usesOfDeclaration(declaration, siblings) {
  const { property, value, loc } = declaration;
  const line = loc.start.line;
  const names = siblings.map((sibling) => sibling.property);
  const prefixes = ["-webkit-", "-moz-"].filter((prefix) => names.includes(prefix + property));
  const uses = [{ feature: `css.properties.${property}`, line, prefixes }];
  // A browser that cannot read a value keeps the one declared just before. A variable takes any value.
  const hasFallback = !property.startsWith("--") && names.indexOf(property) < siblings.indexOf(declaration);
  if (hasFallback) return uses;
  walk(value, (node) => void uses.push(...featuresOfValue(node, property).map((feature) => ({ feature, line, prefixes }))));
  // Without a `display`, this is most likely meant for a block.
  if (property === "align-content" && value.children?.first?.name === "center" && !names.includes("display")) {
    uses.push({ feature: "css.properties.align-content.context_block", line });
  }
  return uses;
}

export function usesInCss(text) {
  const uses = [];
  const onParseError = ({ message, line }) => uses.push({ unreadable: message, line });
  walk(parse(text, { positions: true, parseCustomProperty: true, onParseError }), function (node) {
    uses.push(...featuresOfRule(node, this).map((feature) => ({ feature, line: node.loc.start.line })));
    // A declaration outside a block is a question, as in @supports.
    if (node.type !== "Block") return;
    const declarations = node.children.toArray().filter(({ type }) => type === "Declaration");
    for (const declaration of declarations) uses.push(...usesOfDeclaration(declaration, declarations));
  });
  return uses;
}
