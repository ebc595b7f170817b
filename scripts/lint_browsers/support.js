// Asks MDN's compatibility data about the browsers in package.json.

import { createRequire } from "node:module";
import browserslist from "browserslist";

export const mdn = createRequire(import.meta.url)("@mdn/browser-compat-data");
const MDN_NAMES = { ios_saf: "safari_ios", samsung: "samsunginternet_android" };

// browserslist puts each browser's oldest version last.
const browsers = browserslist(undefined, { path: import.meta.dirname });
const oldest = Object.entries(Object.fromEntries(browsers.map((each) => each.split(/[ -]/))));

// Partial support counts only in styles: Safari 15.0 has `submitter`, but not for a <button>.
function supports(statements = [], version, { partly = false }) {
  return [statements].flat().some((how) => {
    if (!how.version_added || how.flags || how.prefix || how.alternative_name) return false;
    const isOver = how.version_removed && (!partly || parseFloat(how.version_removed) <= version);
    return !isOver && parseFloat(how.version_added.replace("≤", "")) <= version;
  });
}

// Why a feature can't be used, or undefined.
export function objection(feature, options = {}) {
  if (!feature?.__compat) return undefined;
  const lacks = ([name, version]) => !supports(feature.__compat.support[MDN_NAMES[name] ?? name], parseFloat(version), options);
  const lacking = oldest.filter(lacks).map((each) => each.join(" "));
  return lacking.length ? `Not in ${lacking.join(", ")}.` : undefined;
}

export const featuresOf = (group) => Object.entries(group).filter(([, feature]) => feature.__compat);
