// ESLint's own rules, given every name and piece of syntax that one of our browsers lacks.
// A check of globals alone would miss `form.requestSubmit` or `event.submitter`.

import { featuresOf, mdn, objection } from "./support.js";

const owners = [...featuresOf(mdn.api), ...featuresOf(mdn.javascript.builtins)];
const members = owners.flatMap(([owner, group]) =>
  featuresOf(group).map(([name, feature]) => ({ owner, name: name.replace(/_static$/, ""), message: objection(feature) })));

const globals = [
  ...owners.map(([name, feature]) => ({ name, message: objection(feature) })),
  ...members.filter(({ owner }) => owner === "Window"),
].filter(({ message }) => message).map(({ name, message }) => ({ name, message }));

// A linter doesn't know what `x` is in `x.name`. So a name is refused if no interface has it in all
// our browsers, leaving out the interfaces that are too new as a whole: those are refused as globals.
const usable = new Set(members.filter(({ message }) => !message).map(({ name }) => name));
const newOwners = new Set(globals.map(({ name }) => name));
const newMembers = members.filter(({ owner, message }) => message && !newOwners.has(owner));
const anywhere = new Map(newMembers.filter(({ name }) => !usable.has(name)).map(({ name, message }) => [name, message]));
const INSTANCES = { Document: "document", Navigator: "navigator", Window: "window" };

const properties = [
  ...[...anywhere].map(([property, message]) => ({ property, message })),
  ...newMembers.filter(({ name }) => usable.has(name))
    .map(({ owner, name, message }) => ({ object: INSTANCES[owner] ?? owner, property: name, message })),
];

// Up to ES2022, these came last to the browsers.
const { classes, operators, regular_expressions: patterns, builtins } = mdn.javascript;
const LATE_SYNTAX = [
  ["A static block", "StaticBlock", classes.static.initialization_blocks],
  ["A private method", "MethodDefinition > PrivateIdentifier.key", classes.private_class_methods],
  ["A test for a private field", "BinaryExpression > PrivateIdentifier", classes.private_class_fields_in],
  ["Top-level await", "AwaitExpression:not(:function *)", operators.await.top_level],
  ["Lookbehind", String.raw`Literal[raw=/\(\?<[=!]/]`, patterns.lookbehind_assertion],
  ["The d flag", "Literal[regex.flags=/d/]", builtins.RegExp.hasIndices],
];

// In the strings that scripts pass to querySelector.
const pseudoClasses = Object.entries(mdn.css.selectors).map(([name, feature]) => {
  const pattern = String.raw`/:${name}($|[^\w-])/`;
  return [`:${name}`, `Literal[value=${pattern}], TemplateElement[value.raw=${pattern}]`, feature];
});

const syntax = [...LATE_SYNTAX, ...pseudoClasses]
  .filter(([, , feature]) => objection(feature))
  .map(([name, selector, feature]) => ({ selector, message: `${name} is too new. ${objection(feature)}` }));

export default {
  files: ["**/*.js"],
  languageOptions: { ecmaVersion: 2022 }, // The parser refuses what is later.
  rules: {
    "no-restricted-globals": ["error", ...globals],
    "no-restricted-properties": ["error", ...properties],
    "no-restricted-syntax": ["error", ...syntax],
  },
};
