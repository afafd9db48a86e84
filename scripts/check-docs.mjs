// Every command and flag that the manual shows exists, and every relative link leads somewhere. Needs a build.
// This covers tables and prose too. The shell blocks are also run, by tests/manual.
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { APPS, bin, readManifest, root } from "./prepare.mjs";

const PROGRAMS = Object.fromEntries(APPS.map((app) => [readManifest(path.join(root, "apps", app)).name, bin(app)]));
const SCRIPTS = readManifest(root).scripts;
const FENCE = /^ *```.*\n([\s\S]*?)^ *```/gm;
/** A program's name where a command can begin, and the words up to that command's end. */
const COMMAND =
  /(?:^|[;&|(] *|\$ |\bsudo |\bnpx |\b[A-Z_]+=\S+ +|\b(?:exec|run)\b.* )(farhand(?:-\w+)?)(?= |$)([^;&|#)]*)/g;

const helps = new Map();

/** What `--help` says of a command: its subcommands, and its flags. */
function helpOf(words) {
  const key = words.join(" ");
  if (!helps.has(key)) {
    const text = String(execFileSync(process.execPath, [PROGRAMS[words[0]], ...words.slice(1), "--help"]));
    const listed = /^Usage:.*\[command\]/.test(text) ? [...text.matchAll(/^ {2}([a-z][\w-]*)/gm)] : [];
    const flags = [...text.matchAll(/^ {2}(?:(-\w), )?(--[\w-]+)/gm)].flatMap((match) => match.slice(1));
    helps.set(key, { subcommands: listed.map(([, name]) => name), flags });
  }
  return helps.get(key);
}

const flagsIn = (text) => text.replace(/"[^"]*"|'[^']*'/g, "").match(/(?<=^|[\s[])--?[a-z][\w-]*/g) ?? [];

function* commandFaults(program, rest) {
  if (!PROGRAMS[program]) return;
  const words = [program];
  for (const word of rest.trim().split(/\s+/)) {
    const { subcommands } = helpOf(words);
    if (subcommands.length === 0 || !/^[a-z][a-z-]*$/.test(word)) break;
    if (!subcommands.includes(word)) return yield `\`${words.join(" ")}\` has no command \`${word}\``;
    words.push(word);
  }
  for (const flag of flagsIn(rest))
    if (!helpOf(words).flags.includes(flag)) yield `\`${words.join(" ")}\` has no flag \`${flag}\``;
}

/** The script's own source has to name each flag. */
function* scriptFaults(name, rest) {
  if (!SCRIPTS[name]) return yield `there is no \`npm run ${name}\``;
  if (name === "farhand") return yield* commandFaults(name, rest);
  // Its flags are vitest's.
  if (name === "test") return;
  const source = fs.readFileSync(path.join(root, SCRIPTS[name].match(/\S+\.(mjs|ts)\b/g)?.at(-1) ?? "package.json"));
  for (const flag of flagsIn(rest))
    if (!new RegExp(`${flag}\\b|\\b${flag.slice(2)}"?: \\{`).test(source))
      yield `\`npm run ${name}\` has no \`${flag}\``;
}

function codeIn(text) {
  const blocks = [...text.matchAll(FENCE)].flatMap(([, block]) => block.replaceAll("\\\n", "").split("\n"));
  const prose = text.replace(FENCE, "");
  const spans = (part) => [...part.matchAll(/`([^`]+)`/g)].map(([, span]) => span.replaceAll("\\|", " "));
  // A table headed `farhand …` leaves the program's name out of its first column.
  const rows = [...prose.matchAll(/^\| `(\S+) …` \|.*\n((?:\|.*\n)+)/gm)].flatMap(([, program, table]) =>
    table.split("\n").flatMap((row) => spans(row.split(" | ")[0]).map((span) => `${program} ${span}`)),
  );
  return [...blocks, ...spans(prose), ...rows].map((line) => line.trim());
}

/** As GitHub names them. */
function anchorsOf(file) {
  const headings = [
    ...fs
      .readFileSync(file, "utf8")
      .replace(FENCE, "")
      .matchAll(/^#+ (.*)/gm),
  ];
  return headings.map(([, title]) =>
    title
      .toLowerCase()
      .replace(/[^\p{L}\d _-]/gu, "")
      .replaceAll(" ", "-"),
  );
}

function* faultsOf(file) {
  const text = fs.readFileSync(file, "utf8");
  for (const line of codeIn(text)) {
    const scripts = [
      ...line.matchAll(/\bnpm (?:run (?:-s |--silent )?([a-z][\w:-]*)|(start|test))(?: -- ([^;&|#]*))?/g),
    ];
    for (const [, name, short, rest = ""] of scripts) yield* scriptFaults(name ?? short, rest);
    if (scripts.length === 0) for (const [, name, rest] of line.matchAll(COMMAND)) yield* commandFaults(name, rest);
  }
  const prose = text.replace(FENCE, "").replace(/`[^`]*`/g, "");
  for (const [, link] of prose.matchAll(/(?:\]\(|\b(?:src|srcset|href)=")(?![a-z]+:)([^)"\s]+)/g)) {
    const [name, anchor] = link.split("#");
    const target = name ? path.resolve(path.dirname(file), decodeURI(name)) : file;
    if (!fs.existsSync(target) || (anchor && target.endsWith(".md") && !anchorsOf(target).includes(anchor)))
      yield `the link to ${link} leads nowhere`;
  }
}

const pages = [".", "docs", ...APPS.map((app) => `apps/${app}`)].flatMap((folder) =>
  fs.readdirSync(path.join(root, folder)).flatMap((name) => (name.endsWith(".md") ? path.join(folder, name) : [])),
);
const faults = pages.flatMap((page) => [...faultsOf(path.join(root, page))].map((fault) => `${page}: ${fault}`));
console.log(faults.join("\n") || `The commands and links of all ${pages.length} pages exist.`);
process.exitCode = faults.length > 0 ? 1 : 0;
