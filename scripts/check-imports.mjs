// Imports point one way: apps → agents → channels → engine → loop, relay → store → protocol.
// And only the engine writes domain rows.
import fs from "node:fs";
import path from "node:path";
import { root, WORKSPACES } from "./prepare.mjs";

const LAYERS = [["protocol"], ["store"], ["loop", "relay"], ["engine"], ["channels"], ["agents"]];
const SHIPPED = LAYERS.flat();
const below = (name) =>
  LAYERS.slice(
    0,
    LAYERS.findIndex((layer) => layer.includes(name)),
  ).flat();

const ALLOWED = {
  ...Object.fromEntries(SHIPPED.map((name) => [`packages/${name}`, below(name)])),
  "packages/testkit": SHIPPED,
  "apps/server": SHIPPED,
  "apps/daemon": ["protocol"],
  "apps/console": ["protocol"],
  "apps/watchdog": ["protocol", "loop/model"],
};

const DOMAIN =
  "tickets|triggers|threads|replies|mandates|assignments|subscriptions|correlations|pull_?requests|facts|policies";
const DOMAIN_WRITE = new RegExp(
  `(?:(?:updateTable|insertInto|deleteFrom)\\("|(?:insert into|delete from) |update (?=\\w+ (?:\\w+ )?set))(${DOMAIN})\\b`,
  "gi",
);
const WRITERS = ["packages/engine", "packages/store", "packages/testkit"];

function* faults(workspace, allowed) {
  const source = path.join(root, workspace, "src");
  for (const name of fs.readdirSync(source, { recursive: true }).filter((each) => /\.tsx?$/.test(each))) {
    const file = path.join(source, name);
    const text = fs.readFileSync(file, "utf8");
    for (const [, target] of text.matchAll(/(?:from|import)\s*\(?\s*"((?:\.|@farhand\/)[^"]*)"/g)) {
      const fits = target.startsWith(".")
        ? path.resolve(path.dirname(file), target).startsWith(path.join(root, workspace, path.sep))
        : allowed.some((each) => `${target}/`.startsWith(`@farhand/${each}/`));
      if (!fits) yield `${path.relative(root, file)} may not import ${target}`;
    }
    for (const [, table] of WRITERS.includes(workspace) ? [] : text.matchAll(DOMAIN_WRITE))
      yield `${path.relative(root, file)} may not write to ${table}: add a function to the engine`;
  }
}

const found = WORKSPACES.flatMap((workspace) => [...faults(workspace, ALLOWED[workspace] ?? [])]);
console.log(found.join("\n") || `The layers hold in all ${WORKSPACES.length} workspaces.`);
process.exitCode = found.length > 0 ? 1 : 0;
