import { isIP } from "node:net";
import { z } from "zod";
import { isLoopback, isPublicAddress } from "../hosts.ts";
import { APP_EVENTS, APP_PERMISSIONS } from "./permissions.ts";
import { GitHubSettings, type Site } from "./settings.ts";
import { octokitFor } from "./transport.ts";

const LOCAL_NAME = /^[^.]*$|\.(localhost|local|internal|lan|home\.arpa)$/;

const CreatedApp = z.object({
  id: z.number(),
  slug: z.string(),
  html_url: z.url({ protocol: /^https?$/ }),
  pem: z.string(),
  webhook_secret: z.string().nullish(),
});

/** Whether GitHub could deliver webhooks there. An Enterprise Server may share a private network with Farhand. */
function reaches(site: Site, serverUrl: string): boolean {
  const host = new URL(serverUrl).hostname.replace(/^\[|\]$/g, "");
  if (!site.cloud) return !isLoopback(host) && !host.endsWith(".localhost");
  return isIP(host) ? isPublicAddress(host) : !LOCAL_NAME.test(host);
}

export interface AppRequest {
  site: Site;
  serverUrl: string;
  /** Where GitHub sends the browser back to, with a code and `state`. */
  callbackUrl: string;
  state: string;
  /** Who will own the App: this organization, or else the person. */
  organization?: string;
  /** Names are unique across a GitHub, so this goes into the one that is suggested. */
  suffix: string;
}

/** The form that the admin's browser posts to GitHub, which then offers to create the App. */
export function appForm({ site, serverUrl, callbackUrl, state, organization, suffix }: AppRequest): {
  action: string;
  manifest: string;
  webhook: boolean;
} {
  const webhook = reaches(site, serverUrl);
  const manifest = {
    name: `Farhand ${suffix}`.slice(0, 34),
    description: "Does the work that the team asks for in issues and pull requests.",
    url: serverUrl,
    redirect_url: callbackUrl,
    setup_url: `${serverUrl}/settings/channels`,
    public: false,
    default_permissions: APP_PERMISSIONS,
    ...(webhook && { hook_attributes: { url: `${serverUrl}/hooks/github` }, default_events: APP_EVENTS }),
  };
  const owner = organization ? `/organizations/${encodeURIComponent(organization)}` : "";
  const action = `${site.webUrl}${owner}/settings/apps/new?${new URLSearchParams({ state })}`;
  return { action, manifest: JSON.stringify(manifest), webhook };
}

/** Trades the code, once, for the new App's credentials. */
export async function claimApp(
  site: Site,
  code: string,
  webhook: boolean,
): Promise<{ name: string; settings: GitHubSettings; installUrl: string }> {
  const Octokit = octokitFor(site);
  const app = CreatedApp.parse((await new Octokit().request("POST /app-manifests/{code}/conversions", { code })).data);
  const settings = GitHubSettings.parse({
    apiUrl: site.apiUrl,
    appId: String(app.id),
    privateKey: app.pem,
    webhookSecret: (webhook && app.webhook_secret) || undefined,
  });
  return { name: app.slug, settings, installUrl: `${app.html_url}/installations/new` };
}
