import { createPrivateKey } from "node:crypto";
import { z } from "zod";
import { optional } from "../fields.ts";

/** Takes the site's address as well as the API's. */
function apiAddress(given: string): string {
  const { protocol, host, pathname, origin } = new URL(given);
  const path = pathname.replace(/\/+$/, "");
  if (/^(www\.|api\.)?github\.com$/.test(host)) return "https://api.github.com";
  if (host.endsWith(".ghe.com")) return `https://api.${host.replace(/^api\./, "")}`;
  return origin + (path || (protocol === "https:" && !host.startsWith("api.") ? "/api/v3" : ""));
}

/** Restores the line breaks that a one-line field or variable has escaped, or turned into spaces. */
function pem(given: string): string {
  const [, name, content = ""] = /-----BEGIN ([A-Z ]+)-----(.*?)-----END/s.exec(given) ?? [];
  return `-----BEGIN ${name}-----\n${content.replace(/\\[rn]|\s/g, "")}\n-----END ${name}-----\n`;
}

function isRsaKey(key: string): boolean {
  try {
    return createPrivateKey(key).asymmetricKeyType === "rsa";
  } catch {
    return false;
  }
}

export const ApiUrl = z
  .url({ protocol: /^https?$/, error: "Give an address such as https://github.com.", abort: true })
  .overwrite(apiAddress);

/** A fold of the console's form. */
const OTHER = "Personal token, Enterprise Server and polling";

export const GitHubSettings = z
  .object({
    apiUrl: optional(ApiUrl).meta({
      title: "GitHub address",
      group: OTHER,
      description: "Only for Enterprise Server or ghe.com.",
    }),
    appId: optional(z.string().regex(/^[\w.]+$/, "This is the App ID on the App's settings page.")).meta({
      title: "App ID",
    }),
    privateKey: optional(
      z.string().overwrite(pem).refine(isRsaKey, "Paste the whole .pem file that GitHub made for the App."),
    ).meta({ title: "Private key", description: "The content of the App's .pem file.", secret: true }),
    webhookSecret: optional(z.string()).meta({
      title: "Webhook secret",
      description: "Without one, Farhand polls GitHub, and needs no public address.",
      secret: true,
    }),
    token: optional(z.string().regex(/^[\x21-\x7e]+$/, "A token has no spaces.")).meta({
      title: "Personal token",
      group: OTHER,
      description: "In place of an App. Farhand then writes as the token's owner.",
      secret: true,
    }),
    repositories: optional(
      z.string().regex(/^([\w.-]+\/[\w.-]+([\s,]+|$))+$/, "List them as acme/shop, acme/site."),
    ).meta({
      title: "Repositories to poll",
      group: OTHER,
      description: "Default: all that the App is installed on or, with a token, those that your machines share.",
    }),
    name: optional(z.string().regex(/^@?[a-z\d][\w-]*$/i, "Use letters, digits and hyphens.")).meta({
      title: "Mention and label",
      group: OTHER,
      description: "The word that asks for work. Default: farhand. The App's own name is a mention too.",
    }),
    pollSeconds: optional(z.coerce.number().min(0.1).max(600)).meta({
      title: "Seconds between polls",
      group: OTHER,
      description: "Default: 15. If it is set, Farhand polls even with a webhook.",
    }),
  })
  .refine(({ appId, privateKey, token }) => (token ? !appId && !privateKey : appId && privateKey), {
    message: "Give either an App ID with its private key, or a personal token.",
    path: ["appId"],
  });
export type GitHubSettings = z.infer<typeof GitHubSettings>;

/** `GITHUB_TOKEN` and `GH_TOKEN` are left alone: they are usually a developer's own, set for other tools. */
export function settingsFromEnv(env: NodeJS.ProcessEnv): GitHubSettings | undefined {
  if (!env.GITHUB_APP_ID?.trim() && !env.FARHAND_GITHUB_TOKEN?.trim()) return undefined;
  const parsed = GitHubSettings.safeParse({
    apiUrl: env.GITHUB_API_URL,
    appId: env.GITHUB_APP_ID,
    privateKey: env.GITHUB_PRIVATE_KEY,
    webhookSecret: env.GITHUB_WEBHOOK_SECRET,
    token: env.FARHAND_GITHUB_TOKEN,
    repositories: env.FARHAND_GITHUB_REPOSITORIES,
    name: env.FARHAND_GITHUB_NAME,
    pollSeconds: env.FARHAND_GITHUB_POLL_SECONDS,
  });
  if (parsed.success) return parsed.data;
  throw new Error(`The GITHUB_* and FARHAND_GITHUB_* variables need mending:\n${z.prettifyError(parsed.error)}`);
}

export interface Site {
  apiUrl: string;
  webUrl: string;
  /** The realm of its identities, and the start of its repositories' names. */
  host: string;
  /** Run by GitHub, and not an Enterprise Server. */
  cloud: boolean;
}

export function siteOf(apiUrl = "https://api.github.com"): Site {
  const web = new URL(apiUrl.replace("//api.", "//"));
  return { apiUrl, webUrl: web.origin, host: web.hostname, cloud: /^github\.com$|\.ghe\.com$/.test(web.hostname) };
}
