import { isAbsolute } from "node:path";
import { z } from "zod";
import { HostPattern } from "./hosts.ts";
import { paths } from "./paths.ts";
import { readStored, validate, whileLocked, writeStored } from "./stored.ts";

/** The public package registries, without which little can be built. */
const REGISTRIES = [
  "registry.npmjs.org",
  "registry.yarnpkg.com",
  "pypi.org",
  "files.pythonhosted.org",
  "index.crates.io",
  "static.crates.io",
  "proxy.golang.org",
  "sum.golang.org",
  "rubygems.org",
  "index.rubygems.org",
  "repo.maven.apache.org",
  "repo1.maven.org",
  "api.nuget.org",
];

const list = <T extends z.ZodType>(item: T): z.ZodDefault<z.ZodArray<T>> => z.array(item).default(() => []);
const table = <T extends z.ZodType>(key: z.ZodString, value: T): z.ZodDefault<z.ZodRecord<z.ZodString, T>> =>
  z.record(key, value).default(() => ({}));

export const VariableName = z.string().regex(/^[A-Za-z_]\w*$/, "Use letters, digits and underscores");
const Name = z.string().regex(/^[\w-]+$/, "Use letters, digits, dashes and underscores");
const AbsolutePath = z.string().refine(isAbsolute, "Use an absolute path");
const InnerPath = z
  .string()
  .refine((path) => !isAbsolute(path) && !path.split("/").includes(".."), "Use a relative path without ..");

const Service = z.strictObject({
  /** Stays in the foreground and listens on 127.0.0.1:$PORT. */
  start: z.string(),
  /** Succeeds once the service can be used. By default, an open port is enough. */
  ready: z.string().optional(),
  stop: z.string().optional(),
  /** Given to the Ticket's commands, with `$PORT` filled in. */
  env: table(VariableName, z.string()),
});
export type Service = z.infer<typeof Service>;

/** What can be allowed either for the whole machine or for one share. */
const allowances = {
  hosts: list(HostPattern),
  ports: list(z.int().min(1).max(65535)),
  folders: list(AbsolutePath),
  secrets: list(VariableName),
  env: table(VariableName, z.string()),
  mcp: table(Name, z.array(z.string()).min(1)),
};

export const SharePolicy = z.strictObject({
  name: z.string().max(300),
  path: AbsolutePath,
  kind: z.enum(["git", "folder"]),
  /** The name of the checkout's remote. Its address is read from the checkout when it is needed. */
  remote: z.string().optional(),
  setup: z.string().optional(),
  /** Ignored files to copy from the checkout. */
  copy: list(InnerPath),
  /** Files to make in the sandbox's home folder, such as `.npmrc`. */
  homeFiles: table(InnerPath, z.string()),
  services: table(Name, Service),
  /** Start from uncommitted changes without asking first. */
  uncommitted: z.boolean().default(false),
  /** Give secrets, copied files, ports and services also to Tickets that have read outsiders' text or code. */
  outsiders: z.boolean().default(false),
  ...allowances,
});
export type SharePolicy = z.infer<typeof SharePolicy>;

export const Policy = z.strictObject({
  access: z.enum(["owner", "team"]).default("owner"),
  paused: z.boolean().default(false),
  slots: z.int().min(1).max(1000).default(8),
  labels: z
    .array(z.string().max(60))
    .max(50)
    .default(() => []),
  sandbox: z.enum(["on", "off"]).default("on"),
  /** Lets the console open a terminal in a workspace. */
  terminal: z.boolean().default(false),
  /** macOS cannot give a sandbox ports of its own: this opens all of the machine's loopback ports to it. */
  loopback: z.boolean().default(false),
  ...allowances,
  hosts: z.array(HostPattern).default(() => [...REGISTRIES]),
  /** Never reached and never asked about, whatever else allows them. */
  deniedHosts: list(HostPattern),
  shares: z
    .array(SharePolicy)
    .max(1000)
    .default(() => []),
});
export type Policy = z.infer<typeof Policy>;

export function loadPolicy(): Policy {
  return readStored(paths.policy, Policy) ?? Policy.parse({});
}

export function updatePolicy(change: (policy: Policy) => void): Policy {
  return whileLocked(paths.policy, () => {
    const policy = loadPolicy();
    change(policy);
    const valid = validate(paths.policy, Policy, policy);
    writeStored(paths.policy, valid);
    return valid;
  });
}
