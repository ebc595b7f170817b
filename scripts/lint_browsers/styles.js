// A rule for ESLint's CSS parser. The plugin's own rule takes a year, and no list of browsers.

import css from "@eslint/css";
import { featuresOf, mdn, objection } from "./support.js";

const { properties, selectors, types, "at-rules": atRules } = mdn.css;

// An old browser skips these, and the page works without them.
const HARMLESS = [
  /^(accent-color|color-scheme|cursor|overscroll-behavior|scroll-behavior|text-wrap)\b/,
  /^(@page|break-)/, // on paper
  /^:-(moz|webkit)-/,
  /^forced-colors$/, // A browser that lacks the query lacks the mode.
  /^(align|justify)-\w+: (start|end)$/, // Only a flex box lacks them, and not a grid.
  /^overflow-wrap: anywhere$/, // The body's `break-word` applies instead.
];

// Functions are filed at any depth, such as `color.color-mix`.
const withParts = (group) => featuresOf(group).flatMap((entry) => [entry, ...withParts(entry[1])]);
const isFunction = ([name, { __compat }]) => __compat.description?.startsWith(`<code>${name}()`);
const functions = Object.fromEntries(withParts(types).filter(isFunction).reverse());

function unit(name) {
  const viewport = { d: "dynamic", l: "large", s: "small" }[name.match(/^([dls])v/)?.[1]];
  if (viewport) return types.length[`viewport_percentage_units_${viewport}`];
  return types.length[name.startsWith("cq") ? "container_query_length_units" : name];
}

function create(context) {
  const { sourceCode } = context;

  function check(node, name, feature) {
    const why = objection(feature, { partly: true });
    if (!why || HARMLESS.some((pattern) => pattern.test(name))) return;
    const isGuarded = sourceCode.getAncestors(node).some((each) => each.type === "Atrule" && each.name === "supports");
    if (!isGuarded) context.report({ loc: node.loc, message: `${name} is too new. ${why}` });
  }

  function checkDeclaration(node) {
    const { property } = node;
    const siblings = sourceCode.getParent(node).children;
    if (!siblings) return; // the condition of an @supports
    const hasFallback = siblings.slice(0, siblings.indexOf(node)).some((each) => each.property === property);
    if (hasFallback) return;
    if (!siblings.some((each) => each.property === `-webkit-${property}`)) check(node, property, properties[property]);
    // As text, since the parser leaves the value of a custom property whole.
    const value = sourceCode.getText(node.value).replace(/"[^"]*"|'[^']*'|--[\w-]+|#\w+/g, "");
    for (const [, name] of value.matchAll(/([\w-]+)\(/g)) check(node, `${name}()`, functions[name]);
    for (const [, name] of value.matchAll(/\d([a-z]+)/g)) check(node, name, unit(name));
    for (const [word] of value.matchAll(/[a-z-]+/g)) check(node, `${property}: ${word}`, properties[property]?.[word]);
  }

  // One unknown selector costs its whole rule. A rule that is all about the focus ring can be
  // missed, since the browser then draws its own.
  function checkPseudo(node) {
    const list = sourceCode.getAncestors(node).find(({ type }) => type === "SelectorList");
    const isRing = node.name === "focus-visible" && list?.children.every((each) => sourceCode.getText(each).includes(":focus-visible"));
    if (!isRing) check(node, `:${node.name}`, selectors[node.name]);
  }

  return {
    Declaration: checkDeclaration,
    Atrule: (node) => check(node, `@${node.name}`, atRules[node.name]),
    Feature: (node) => node.kind === "media" && check(node, node.name, atRules.media[node.name]),
    FeatureRange: (node) => check(node, "A range in a query", atRules.media.range_syntax),
    "PseudoClassSelector, PseudoElementSelector": checkPseudo,
    "Rule Rule, Rule Atrule": (node) => check(node, "Nesting", selectors.nesting),
  };
}

export default {
  files: ["**/*.css"],
  language: "css/css",
  plugins: { css, browsers: { rules: { "too-new": { create } } } },
  rules: { "browsers/too-new": "error" },
};
