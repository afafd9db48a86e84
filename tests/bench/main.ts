import { execFileSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { parseArgs } from "node:util";
import { createDatabase, createTemplate, startPostgres } from "@farhand/testkit";

const { values } = parseArgs({
  options: {
    json: { type: "string" },
    only: { type: "string", multiple: true },
    quick: { type: "boolean", default: false },
    seed: { type: "string", default: "1" },
  },
});
const here = (...parts) => path.join(import.meta.dirname, ...parts);
const wanted = (name) => !values.only || values.only.includes(name);

/** Peers are installed apart from the product, and only when a row asks for them. */
function peers() {
  const folder = here("peers");
  if (!fs.existsSync(path.join(folder, "node_modules"))) {
    execFileSync("npm", ["install", "--no-package-lock", "--no-workspaces", "--loglevel=error"], {
      cwd: folder,
      stdio: ["ignore", 2, 2],
    });
  }
  return folder;
}

const figure = (value) =>
  value === undefined || value === null ? "" : Number(value.toPrecision(3)).toLocaleString("en");

function print({ name, unit, farhand, peer, peerName, floor, target, met, note = "" }) {
  const verdict = met === undefined ? "" : met ? "yes" : "NO";
  const against = `${figure(peer)} ${peerName ?? ""}`.trim();
  console.log(
    `| ${[`\`${name}\``, unit, figure(farhand), against, figure(floor), target, verdict, note].join(" | ")} |`,
  );
}

const modules = await Promise.all(fs.readdirSync(here("rows")).map((name) => import(here("rows", name))));
const names = modules.flatMap((module) => module.names ?? []);
const unknown = values.only?.find((name) => !names.includes(name));
if (unknown) throw new Error(`There is no row "${unknown}". The rows are: ${names.join(", ")}.`);

// The table goes to stdout row by row, and progress to stderr.
console.log(
  `${os.availableParallelism()} cores, Node ${process.version}, seed ${values.seed}${values.quick ? ", quick" : ""}\n`,
);
console.log("| Row | Unit | Farhand | Peer | Floor | Target | Met | Note |\n|---|---|---|---|---|---|---|---|");

const scratch = fs.mkdtempSync(path.join(os.tmpdir(), "fh-"));
fs.chmodSync(scratch, 0o1777);
process.env.TMPDIR = scratch;
const cluster = await startPostgres({ fsync: true });
const rows = [];
try {
  await createTemplate(cluster.url);
  process.env.FARHAND_TEST_POSTGRES = cluster.url;
  for (const module of modules.filter((each) => each.names?.some(wanted))) {
    const cleanUps = [];
    const bench = {
      quick: values.quick,
      seed: Number(values.seed),
      database: createDatabase,
      peers,
      wanted,
      defer: (cleanUp) => cleanUps.push(cleanUp),
      log: (text) => console.error(`  ${text}`),
    };
    console.error(`${Math.round(process.uptime())} s: measuring ${module.names.filter(wanted).join(", ")}…`);
    try {
      const measured = await module.run(bench);
      measured.forEach(print);
      rows.push(...measured);
    } catch (error) {
      console.error(error);
      process.exitCode = 1;
    }
    for (const cleanUp of cleanUps.reverse()) await cleanUp();
  }
} finally {
  await cluster.stop();
  fs.rmSync(scratch, { recursive: true, force: true, maxRetries: 3 });
}

if (values.json) {
  const plain = rows.map(({ name, unit, farhand, peer = null, peerName = null, floor = null }) => ({
    name,
    unit,
    farhand,
    peer,
    peerName,
    floor,
  }));
  fs.writeFileSync(path.resolve(process.env.INIT_CWD ?? ".", values.json), `${JSON.stringify(plain, null, 2)}\n`);
}
process.exit();
