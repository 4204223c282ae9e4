// The features that a script uses. Nothing here knows types, so a member is judged by its name:
// it passes if any of the usual objects has always had one of that name.
import { parse } from "acorn";
import { full } from "acorn-walk";
import { data, isKnown, lacking } from "./support.js";

// Safari 15 reads all of ES2022 but what `featuresOfSyntax` lists.
const ECMA_VERSION = 2022;
const USUAL = /^(Window|Document|Node|Element|Navigator|Response|Request|Headers|URL|URLSearchParams|FormData|Animation|AbortSignal|WebSocket|Storage|Clipboard|HTML\w*Element|(UI|Focus|Input|Keyboard|Mouse|Pointer|Submit|Touch)?Event)$/;
const OWNERS = [
  ...Object.keys(data.javascript.builtins).map((name) => `javascript.builtins.${name}`),
  ...Object.keys(data.api).filter((name) => USUAL.test(name)).map((name) => `api.${name}`),
].filter((owner) => lacking(owner).length === 0 || owner === "api.HTMLDialogElement");

function featuresOfMember(name) {
  const features = OWNERS.map((owner) => `${owner}.${name}`).filter(isKnown);
  return features.some((feature) => lacking(feature).length === 0) ? [] : features.slice(0, 1);
}

const featuresOfGlobal = (name) => [`javascript.builtins.${name}`, `api.${name}`, `api.Window.${name}`].filter(isKnown).slice(0, 1);

function featuresOfAccess({ object, property, computed }) {
  if (computed || object.property?.name === "dataset") return [];
  if (object.name === "window") return featuresOfGlobal(property.name);
  const statics = [`javascript.builtins.${object.name}.${property.name}`, `api.${object.name}.${property.name}_static`].filter(isKnown);
  return statics.length > 0 ? statics : featuresOfMember(property.name);
}

function featuresOfSyntax(node) {
  if (node.type === "StaticBlock") return ["javascript.classes.static.initialization_blocks"];
  if (node.regex && /\(\?<[=!]/.test(node.regex.pattern)) return ["javascript.regular_expressions.lookbehind_assertion"];
  return [];
}

const keysOf = ({ properties = [] }) => properties.filter(({ key, computed }) => key && !computed).map(({ key }) => key.name);

// `Object.assign(element, { role })` sets members, and `({ role }) => …` reads them.
function membersNamedBy(node) {
  if (node.type === "ObjectPattern") return keysOf(node);
  const isAssign = node.callee?.object?.name === "Object" && node.callee.property.name === "assign";
  return isAssign ? node.arguments.slice(1).flatMap(keysOf) : [];
}

export function usesInJs(text, { syntaxOnly = false, ecmaVersion = ECMA_VERSION } = {}) {
  let tree;
  try {
    tree = parse(text, { ecmaVersion, sourceType: syntaxOnly || ecmaVersion === 5 ? "script" : "module", locations: true });
  } catch (error) {
    return [{ unreadable: `not ES${ecmaVersion}: ${error.message}`, line: error.loc.line }];
  }
  const nodes = [];
  full(tree, (node) => nodes.push(node));
  const declared = new Set(nodes.flatMap(namesDeclaredBy));

  function featuresOf(node) {
    if (syntaxOnly) return featuresOfSyntax(node);
    if (node.type === "MemberExpression") return featuresOfAccess(node);
    if (node.type === "Identifier") return declared.has(node.name) ? [] : featuresOfGlobal(node.name);
    return [...featuresOfSyntax(node), ...membersNamedBy(node).flatMap(featuresOfMember)];
  }
  return nodes.flatMap((node) => featuresOf(node).map((feature) => ({ feature, line: node.loc.start.line })));
}

function namesDeclaredBy(node) {
  const patterns = [node.id, node.local, node.param, ...(node.params ?? [])].filter(Boolean);
  const names = [];
  for (const pattern of patterns) full(pattern, ({ name }) => name && names.push(name));
  return names;
}
