import { existsSync, readFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import type { Secret } from "../home/secrets.ts";
import { Git } from "../workspace/git.ts";

/** By the file that shows it. No set-up command here changes a tracked file. The first match in each group wins. */
const TOOLCHAINS: { file: string; setup?: string; test: string }[][] = [
  [
    { file: "pnpm-lock.yaml", setup: "pnpm install --frozen-lockfile", test: "pnpm test" },
    { file: ".yarnrc.yml", setup: "yarn install --immutable", test: "yarn test" },
    { file: "yarn.lock", setup: "yarn install --frozen-lockfile", test: "yarn test" },
    { file: "bun.lock", setup: "bun install --frozen-lockfile", test: "bun run test" },
    { file: "package-lock.json", setup: "npm ci", test: "npm test" },
    { file: "package.json", setup: "npm install --no-package-lock", test: "npm test" },
  ],
  [
    { file: "uv.lock", setup: "uv sync --frozen", test: "uv run pytest" },
    { file: "poetry.lock", setup: "poetry install", test: "poetry run pytest" },
    {
      file: "requirements.txt",
      setup: "python3 -m venv ~/venv && ~/venv/bin/pip install -r requirements.txt",
      test: "~/venv/bin/python -m pytest",
    },
  ],
  [
    { file: "Cargo.lock", setup: "cargo fetch --locked", test: "cargo test" },
    { file: "Cargo.toml", test: "cargo test" },
  ],
  [{ file: "go.mod", setup: "go mod download", test: "go test ./..." }],
  [
    {
      file: "Gemfile.lock",
      setup: "bundle config set --global path ~/gems && bundle install",
      test: "bundle exec rake",
    },
  ],
  [{ file: "pom.xml", test: "mvn --batch-mode test" }],
];
const ENV_FILE = /(^|\/)\.env(\.(local|test|dev|development)(\.local)?)?$/;

export interface Detected {
  setup?: string;
  test?: string;
  hosts: string[];
  secrets: Secret[];
  homeFiles: Record<string, string>;
  envFiles: string[];
}

function textOf(file: string): string {
  return existsSync(file) ? new TextDecoder().decode(readFileSync(file)) : "";
}

/** What a checkout would need in a sandbox. Only reads. */
export async function detect(path: string): Promise<Detected> {
  const found = TOOLCHAINS.flatMap((group) => group.find(({ file }) => existsSync(join(path, file))) ?? []);
  const bare = !/"(devD|d)ependencies"\s*:\s*\{\s*"/.test(textOf(join(path, "package.json")));
  const setups = found.flatMap(({ file, setup }) => (file === "package.json" && bare ? [] : (setup ?? [])));
  const ignored = await new Git(path)
    .list(["ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory"])
    .catch(() => []);
  const npm = existsSync(join(path, "package.json")) ? npmRegistries(path) : { hosts: [], secrets: [], homeFiles: {} };
  const python = ["requirements.txt", "pyproject.toml"].map((file) => textOf(join(path, file))).join("\n");
  const indexes = [...python.matchAll(/(?:index-url[\s=]+|^url\s*=\s*)"?(https:\/\/[^\s"]+)/gm)].flatMap(([, url]) =>
    hostOf(url),
  );
  return {
    ...npm,
    setup: setups.join(" && ") || undefined,
    test: found.map(({ test }) => test).join(" && ") || undefined,
    hosts: [...new Set([...npm.hosts, ...indexes])],
    envFiles: ignored.filter((file) => ENV_FILE.test(file)),
  };
}

function hostOf(url: string | undefined): string[] {
  return url && URL.canParse(url) ? [new URL(url).host] : [];
}

/** The registries that npm is set to use, and an `.npmrc` in which each one's token is a placeholder. */
function npmRegistries(path: string): Pick<Detected, "hosts" | "secrets" | "homeFiles"> {
  const lines = [join(homedir(), ".npmrc"), join(path, ".npmrc")].flatMap((file) => textOf(file).split(/\r?\n/));
  const settings = [
    ...new Map(
      lines.flatMap((line) => {
        const [, key, value] = /^\s*([^#;=\s]+)\s*=\s*"?(.*?)"?\s*$/.exec(line) ?? [];
        return key && value ? [[key, value] as const] : [];
      }),
    ),
  ];
  // The public registry needs no token to install, and the one on this machine could publish.
  const registries = settings.filter(
    ([key, url]) => /(^|:)registry$/.test(key) && !/@|\/\/registry\.npmjs\.org/.test(url),
  );
  const hosts = registries.flatMap(([, url]) => hostOf(url));
  const npmrc = registries.map(([key, url]) => `${key}=${url}`);
  const secrets: Secret[] = [];
  for (const [key, written] of settings) {
    const [host] = /:_auth(Token)?$/.test(key) ? hostOf(`https:${key.replace(/:_auth(Token)?$/, "")}`) : [];
    if (!host || !hosts.includes(host)) continue;
    const variable = /^\$\{(\w+)\}$/.exec(written)?.[1];
    const value = variable ? process.env[variable] : written;
    if (!value) continue;
    const name = variable ?? `NPM_TOKEN_${host.replace(/\W/g, "_").toUpperCase()}`;
    secrets.push({ name, value, host, header: "authorization" });
    npmrc.push(`${key}=\${${name}}`);
  }
  return { hosts, secrets, homeFiles: npmrc.length > 0 ? { ".npmrc": `${npmrc.join("\n")}\n` } : {} };
}
