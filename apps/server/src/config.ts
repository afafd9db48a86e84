import os from "node:os";
import path from "node:path";
import { isLoopback } from "@farhand/channels/hosts";
import { modelSettingsFromEnv } from "@farhand/loop/model/index";
import type { ModelSettings } from "@farhand/protocol";
import { Email } from "@farhand/protocol/api/index";
import { z } from "zod";

const address = (example: string): z.ZodURL =>
  z.url({ protocol: /^https?$/, error: `must be an address such as ${example}` });
const list = z.string().transform((text) => text.split(",").flatMap((part) => part.trim() || []));
const longToken = z.string().regex(/^[!-~]{16,}$/, "must have 16 characters or more, and no spaces");
const days = z.coerce.number("must be a number of days").min(1, "must be 1 or more").max(36_500);
const rate = z.coerce.number("must be a number of requests").int("must be a whole number").min(1, "must be 1 or more");
const NOT_A_PORT = "must be a number from 0 to 65535";

/** docs/configuration.md is made from these descriptions. */
export const Environment = z.object({
  FARHAND_HOME: z.string().default("~/.farhand").describe("The server keeps its files in `server/` below this."),
  PORT: z.coerce
    .number(NOT_A_PORT)
    .int(NOT_A_PORT)
    .min(0, NOT_A_PORT)
    .max(65535, NOT_A_PORT)
    .default(4100)
    .describe("The port to listen on. 0 picks a free one."),
  HOST: z.string().default("127.0.0.1").describe("The address to listen on. `0.0.0.0` lets other machines in."),
  FARHAND_URL: address("https://farhand.example.org")
    .pipe(
      z
        .string()
        .refine((url) => /^\/*$/.test(new URL(url).pathname), "must have no path: give Farhand a host name of its own"),
    )
    .transform((url) => new URL(url).origin)
    .optional()
    .describe("Where people, machines and webhooks reach the server, if not at `HOST` and `PORT`."),
  DATABASE_URL: z
    .string()
    .regex(/^postgres(ql)?:\/\//, "must look like postgres://USER:PASSWORD@HOST/DATABASE")
    .optional()
    .describe("Postgres 15 or later. Unset: the embedded database, in `server/database`."),
  FARHAND_SECRET_KEY: list
    .pipe(z.array(z.string().min(16, "must have 16 characters or more; try `openssl rand -hex 24`")).min(1))
    .optional()
    .describe(
      "Encrypts stored credentials. To change it, start once with `NEW,OLD`. Unset: `server/secret.key`, which is made at first start, and `FARHAND_ADMIN_TOKEN`.",
    ),
  FARHAND_ADMIN_TOKEN: z
    .string()
    .regex(/^[!-~]+$/, "must have no spaces or special characters")
    .optional()
    .describe(
      "An API token for the first Team's owner. A new value replaces the old one at the next start; unsetting it revokes nothing. It needs 16 characters, unless only this machine can reach the server.",
    ),
  FARHAND_ADMIN_EMAIL: Email.optional().describe("The first owner's address, taken as proved."),
  FARHAND_TEAM_NAME: z.string().max(80).default("My team").describe("The first Team's name."),
  FARHAND_TRUSTED_PROXIES: list
    .pipe(
      z.array(
        z.union(
          [z.ipv4(), z.ipv6(), z.cidrv4(), z.cidrv6(), z.enum(["loopback", "uniquelocal"])],
          "must be addresses or ranges, such as 10.0.0.0/8",
        ),
      ),
    )
    .optional()
    .describe(
      "Proxies whose `X-Forwarded-For` is believed, for rate limits and the audit log: addresses, ranges, `loopback` or `uniquelocal`, with commas between.",
    ),
  FARHAND_API_RATE: rate
    .default(30_000)
    .describe("API requests a minute that one token or sign-in may make of one replica. See [limits.md](limits.md)."),
  FARHAND_HOOK_RATE: rate
    .default(60_000)
    .describe("Webhooks a minute that one address may deliver to one `/hooks` path of one replica."),
  FARHAND_LOG: z
    .string()
    .toLowerCase()
    .pipe(z.enum(["debug", "info", "warn", "error", "silent"], "must be debug, info, warn, error or silent"))
    .default("info")
    .describe(
      "`debug`, `info`, `warn`, `error` or `silent`. The log is on standard error: JSON lines, or words at a terminal.",
    ),
  FARHAND_WATCHDOG_TOKEN: longToken
    .optional()
    .describe(
      "Opens the Watchdog's API, which spans all Teams. Unset: `FARHAND_ADMIN_TOKEN` does, while there is only one Team.",
    ),
  FARHAND_METRICS_TOKEN: longToken.optional().describe("Opens `/metrics`, as `FARHAND_ADMIN_TOKEN` also does."),
  OTEL_EXPORTER_OTLP_ENDPOINT: address("http://collector:4318")
    .optional()
    .describe("Turns on traces, sent as OTLP over HTTP. The exporter's other `OTEL_EXPORTER_OTLP_*` variables apply."),
  FARHAND_KEEP_TRANSCRIPTS_DAYS: days
    .optional()
    .describe("How long after a Ticket ends its Worker's steps and command output are kept. Unset: for ever."),
  FARHAND_KEEP_NOISE_DAYS: days
    .optional()
    .describe("How long the text and files of events that were not admitted are kept. Unset: for ever."),
  FARHAND_KEEP_HISTORY_DAYS: days
    .optional()
    .describe("How long the audit log, closed incidents and machines' comings and goings are kept. Unset: for ever."),
  FARHAND_ENVIRONMENT_START: z
    .string()
    .optional()
    .describe(
      "A shell command that starts a machine for a Ticket that none fits. See [endpoints.md](endpoints.md#on-demand-environments).",
    ),
  FARHAND_ENVIRONMENT_STOP: z.string().optional().describe("A shell command that removes such a machine."),
  FARHAND_ENVIRONMENT_LIMIT: z.coerce
    .number()
    .int()
    .min(1)
    .default(5)
    .describe("How many such machines a Team may have at once."),
  FARHAND_GITHUB_CLIENT_ID: z
    .string()
    .optional()
    .describe("Turns on sign-in with GitHub: an OAuth app's or GitHub App's client id."),
  FARHAND_GITHUB_CLIENT_SECRET: z.string().optional().describe("That app's client secret."),
  FARHAND_GITHUB_SIGN_IN_URL: address("https://github.example.org")
    .default("https://github.com")
    .describe("For GitHub Enterprise Server, its address."),
  FARHAND_OIDC_ISSUER: address("https://accounts.google.com")
    .optional()
    .describe("Turns on sign-in with this OpenID Connect provider."),
  FARHAND_OIDC_CLIENT_ID: z.string().optional().describe("The client id at that provider."),
  FARHAND_OIDC_CLIENT_SECRET: z.string().optional().describe("The client secret at that provider."),
  FARHAND_OIDC_TITLE: z.string().default("Single sign-on").describe("What the sign-in page calls that provider."),
});
type Variables = z.infer<typeof Environment>;

const TOGETHER: (keyof Variables)[][] = [
  ["FARHAND_ENVIRONMENT_START", "FARHAND_ENVIRONMENT_STOP"],
  ["FARHAND_GITHUB_CLIENT_ID", "FARHAND_GITHUB_CLIENT_SECRET"],
  ["FARHAND_OIDC_ISSUER", "FARHAND_OIDC_CLIENT_ID", "FARHAND_OIDC_CLIENT_SECRET"],
];

export interface Config extends Variables {
  /** The only place where the server writes. */
  folder: string;
  model: ModelSettings | undefined;
  /** Trimmed, without empty values. Channels read their own variables from it. */
  env: Record<string, string>;
}

function isExposed({ HOST, FARHAND_URL }: Variables): boolean {
  return !isLoopback(HOST) || (FARHAND_URL !== undefined && !isLoopback(new URL(FARHAND_URL).hostname));
}

/** Throws an error that names every variable with a bad value. */
export function readConfig(raw: NodeJS.ProcessEnv): Config {
  const env = Object.fromEntries(
    Object.entries(raw).flatMap(([name, value]) => (value?.trim() ? [[name, value.trim()]] : [])),
  );
  const parsed = Environment.safeParse(env);
  const problems = parsed.error?.issues.map(({ path, message }) => `${String(path[0])}: ${message}`) ?? [];
  for (const names of TOGETHER) {
    const given = names.find((name) => name in env);
    if (given)
      problems.push(
        ...names.filter((name) => !(name in env)).map((name) => `${name}: must be set, because ${given} is`),
      );
  }
  if (
    parsed.success &&
    isExposed(parsed.data) &&
    !longToken.optional().safeParse(parsed.data.FARHAND_ADMIN_TOKEN).success
  )
    problems.push(
      "FARHAND_ADMIN_TOKEN: must have 16 characters or more, because other machines can reach the server; try `openssl rand -hex 24`",
    );
  if (!parsed.success || problems.length > 0) throw new Error([...new Set(problems)].join("\n"));
  const home = parsed.data.FARHAND_HOME.replace(/^~(?=$|\/)/, () => os.homedir());
  return { ...parsed.data, folder: path.resolve(home, "server"), model: modelSettingsFromEnv(env), env };
}
