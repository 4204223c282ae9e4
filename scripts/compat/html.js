// The elements and attributes that a template uses.
import { isKnown } from "./support.js";

const blank = (text) => text.replace(/[^\n]/g, " ");

export function usesInHtml(template) {
  const text = template.replace(/\{[%{#].*?[%}#]\}/g, blank).replace(/"[^"<>]*"/g, blank);
  return [...text.matchAll(/<([a-z]+)\b([^>]*)>/g)].flatMap(({ 1: tag, 2: attributes, index }) => {
    const element = `html.elements.${tag}`;
    const names = attributes.match(/[a-z-]+/g) ?? [];
    const features = names.map((name) => [`${element}.${name}`, `html.global_attributes.${name}`].find(isKnown));
    const line = text.slice(0, index).split("\n").length;
    return [element, ...features].filter(Boolean).map((feature) => ({ feature, line }));
  });
}
