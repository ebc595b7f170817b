// Holds every script and stylesheet to the browsers in package.json. Run it with `make lint-browsers`.

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { Linter } from "eslint";
import { MUST_FAIL } from "./must_fail.js";
import scripts from "./scripts.js";
import styles from "./styles.js";

const PROJECT = resolve(import.meta.dirname, "../..");
const FOLDERS = ["league", "gameplugins", "examples", "templates"];

const linter = new Linter();
const faultsIn = (code, name) => linter.verify(code, [scripts, styles], name);

function fail(message) {
  console.error(message);
  process.exitCode = 1;
}

for (const [kind, examples] of Object.entries(MUST_FAIL)) {
  for (const code of examples) {
    const isCaught = faultsIn(code, `example.${kind}`).some(({ severity }) => severity === 2);
    if (!isCaught) fail(`The linter no longer catches: ${code}`);
  }
}

const patterns = FOLDERS.flatMap((folder) => [`${folder}/*.js`, `${folder}/*.css`]);
const listing = ["ls-files", "-z", "--cached", "--others", "--exclude-standard", ...patterns];
const files = execFileSync("git", listing, { cwd: PROJECT, encoding: "utf8" }).split("\0").filter(Boolean);
for (const file of files) {
  const faults = faultsIn(readFileSync(resolve(PROJECT, file), "utf8"), file);
  for (const { line, message } of faults) fail(`${file}:${line}: ${message}`);
}
if (!process.exitCode) console.log(`${files.length} scripts and stylesheets suit the oldest browsers.`);
