import os from "node:os";
import path from "node:path";
import { z } from "zod";

const address = z.url({ protocol: /^https?$/, error: "must be an address such as https://example.org" });
const positive = (fallback: number) =>
  z.coerce.number("must be a number").positive("must be above 0").default(fallback);

const Environment = z.object({
  FARHAND_URL: address.optional(),
  FARHAND_WATCHDOG_SERVER: address.optional(),
  FARHAND_WATCHDOG_TOKEN: z.string("must be set, to the same value as on the server"),
  FARHAND_WATCHDOG_EVERY_SECONDS: positive(10),
  FARHAND_WATCHDOG_LAG_MINUTES: positive(20),
  FARHAND_WATCHDOG_QUIET_MINUTES: positive(30),
  FARHAND_WATCHDOG_REVIEW_STEPS: positive(200),
  FARHAND_ALERT_WEBHOOK_URL: address.optional(),
  FARHAND_ALERT_SMTP_URL: z
    .url({ protocol: /^smtps?$/, error: "must look like smtps://USER:PASSWORD@HOST" })
    .optional(),
  FARHAND_ALERT_EMAIL: z.string().optional(),
  FARHAND_ALERT_FROM: z.string().optional(),
});

export interface Config {
  server: string;
  token: string;
  /** For links in alerts. */
  consoleUrl: string;
  file: string;
  everySeconds: number;
  lagSeconds: number;
  quietSeconds: number;
  reviewSteps: number;
  webhook: string | undefined;
  mail: { url: string; to: string; from: string } | undefined;
}

export function incidentFile(env: NodeJS.ProcessEnv): string {
  const home = (env.FARHAND_HOME?.trim() || "~/.farhand").replace(/^~(?=$|\/)/, () => os.homedir());
  return path.resolve(home, "watchdog", "incidents.json");
}

/** Throws an error that names every variable with a bad value. */
export function readConfig(raw: NodeJS.ProcessEnv): Config {
  const given = Object.fromEntries(
    Object.entries(raw).flatMap(([name, value]) => (value?.trim() ? [[name, value.trim()]] : [])),
  );
  const parsed = Environment.safeParse({ FARHAND_WATCHDOG_TOKEN: given.FARHAND_ADMIN_TOKEN, ...given });
  if (!parsed.success)
    throw new Error(parsed.error.issues.map(({ path, message }) => `${String(path[0])}: ${message}`).join("\n"));
  const env = parsed.data;
  const { FARHAND_ALERT_SMTP_URL: url, FARHAND_ALERT_EMAIL: to } = env;
  if (Boolean(url) !== Boolean(to))
    throw new Error("Set both FARHAND_ALERT_SMTP_URL and FARHAND_ALERT_EMAIL, or neither.");
  const server = new URL(env.FARHAND_WATCHDOG_SERVER ?? env.FARHAND_URL ?? `http://127.0.0.1:${given.PORT ?? 4100}`);
  return {
    server: server.origin,
    token: env.FARHAND_WATCHDOG_TOKEN,
    consoleUrl: new URL(env.FARHAND_URL ?? server).origin,
    file: incidentFile(raw),
    everySeconds: env.FARHAND_WATCHDOG_EVERY_SECONDS,
    lagSeconds: env.FARHAND_WATCHDOG_LAG_MINUTES * 60,
    quietSeconds: env.FARHAND_WATCHDOG_QUIET_MINUTES * 60,
    reviewSteps: env.FARHAND_WATCHDOG_REVIEW_STEPS,
    webhook: env.FARHAND_ALERT_WEBHOOK_URL,
    mail: url && to ? { url, to, from: env.FARHAND_ALERT_FROM ?? to.replace(/,.*/, "") } : undefined,
  };
}
