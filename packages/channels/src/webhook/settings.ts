import { repositoryName } from "@farhand/protocol";
import { z } from "zod";
import { optionalUrl } from "../fields.ts";

export const WebhookSettings = z.object({
  secret: z
    .string()
    .trim()
    .transform((secret) => secret.replace(/^whsec_/, ""))
    .pipe(z.base64("The secret must be base64.").min(32, "Use at least 24 bytes: `openssl rand -base64 32`."))
    .meta({
      title: "Signing secret",
      description: "Base64, with or without whsec_. It signs both ways.",
      secret: true,
    }),
  url: optionalUrl.meta({ title: "Send Ticket events to", description: "Leave it empty to only receive." }),
  repository: z
    .string()
    .trim()
    .transform((name) => repositoryName(name) ?? repositoryName(`https://${name}`) ?? name)
    .default("")
    .meta({ title: "Repository", description: "What incoming events are about, as host/owner/name. Optional." }),
});
export type WebhookSettings = z.infer<typeof WebhookSettings>;

export function guide({ hookUrl }: { hookUrl: string }): string {
  return `Both directions follow [Standard Webhooks](https://www.standardwebhooks.com). Use the sender's secret, or make one with \`openssl rand -base64 32\`.

**In.** Post to \`${hookUrl}\`. An event is only recorded until the Policy lets it match a rule: set this Source's id to \`candidate\` under the Gate's places, and add it to the Gate's bots.

**Out.** Give an address, and it is sent each change of a Ticket's stage.`;
}
