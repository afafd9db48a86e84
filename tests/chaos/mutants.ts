import fs from "node:fs";
import path from "node:path";
import { binOf, scratchFolder } from "@farhand/testkit";

/** Each takes one safeguard out of a scratch copy of a bundle, and names the faults that it guards against. */
export const MUTANTS = {
  fencing: {
    app: "server",
    patches: [
      ["id = $1 and fence = $2 and replica = $3", "id = $1 and $2::int is not null and $3::uuid is not null"],
      [/ and length = \$4/g, " and $4::int is not null"],
      ["with ordinality as e (entry, n))", "with ordinality as e (entry, n) on conflict do nothing)"],
      ["id = $8 and fence = $9", "id = $8 and $9::int is not null"],
    ],
    weights: { "replica frozen and its lock lost": 1 },
  },
  journal: {
    app: "daemon",
    patches: [[/journal\s*\.\s*find\(\s*\w+\s*\)/g, "undefined"]],
    weights: { "socket cut": 1, "socket half-open": 1 },
  },
  lookup: {
    app: "server",
    patches: [[/reply\w*\s*\.\s*attempts\s*>\s*1\b/g, "false"]],
    weights: { "GitHub answer lost": 1 },
  },
};

/** Copies a built app, so that neither a patch nor a new build touches the other. Returns the copy's `bin`. */
export function copyApp(app, patches = []) {
  const folder = scratchFolder(app);
  fs.writeFileSync(path.join(folder, "package.json"), '{"type":"module"}');
  fs.cpSync(path.dirname(binOf(app)), folder, { recursive: true });
  const unused = new Set(patches);
  for (const name of fs.readdirSync(folder).filter((each) => each.endsWith(".js"))) {
    // The bundler breaks long strings across lines.
    let code = fs.readFileSync(path.join(folder, name), "utf8").replace(/(?<!\\)\\\n/g, "");
    for (const patch of patches) {
      const patched = code.replaceAll(patch[0], () => patch[1]);
      if (patched !== code) unused.delete(patch);
      code = patched;
    }
    fs.writeFileSync(path.join(folder, name), code);
  }
  if (unused.size > 0) throw new Error(`The ${app}'s bundle no longer holds: ${[...unused].map(([text]) => text)}`);
  return path.join(folder, "main.js");
}
