// Writes dist/LICENSES.txt for the app in the current folder: Farhand's licence, then those of the libraries in its bundle.
import fs from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import { readManifest, root } from "./prepare.mjs";

const LICENCE_FILE = /^(licen[cs]e|notice|copying)/i;
/** Types, and what only tests or the build itself use. */
const NOT_BUNDLED = /^(@types\/|oidc-provider$)/;

const libraries = new Map();

function visit(from, names = {}) {
  const { resolve } = createRequire(path.join(from, "package.json"));
  for (const name of Object.keys(names).filter((each) => !NOT_BUNDLED.test(each))) {
    // With a slash, so that a library that shares its name with one of Node's own modules is found too.
    const candidates = resolve.paths(`${name}/`).map((folder) => path.join(folder, name));
    const folder = fs.realpathSync(candidates.find(fs.existsSync));
    if (libraries.has(folder)) continue;
    libraries.set(folder, readManifest(folder));
    visit(folder, libraries.get(folder).dependencies);
  }
}

function notice([folder, { name, version, license }]) {
  const texts = fs
    .readdirSync(folder, { withFileTypes: true })
    .filter((entry) => entry.isFile() && LICENCE_FILE.test(entry.name))
    .map((entry) => fs.readFileSync(path.join(folder, entry.name), "utf8").trim());
  return [`${name} ${version} (${license ?? "see below"})`, ...texts].join("\n\n");
}

// An app's bundled libraries are its devDependencies. The arguments are other apps that it carries.
for (const app of [".", ...process.argv.slice(2)]) visit(path.resolve(app), readManifest(app).devDependencies);
const notices = [...libraries].filter(([, { name }]) => !name.startsWith("@farhand/")).map(notice);
const own = fs.readFileSync(path.join(root, "LICENSE"), "utf8");
const preface = `Farhand\n\n${own}\nThis package was built from the libraries below, and holds parts of them.`;
fs.writeFileSync("dist/LICENSES.txt", `${[preface, ...notices.sort()].join(`\n\n${"-".repeat(80)}\n`)}\n`);
