import { randomUUID } from "node:crypto";
import type { Engine } from "@farhand/engine";
import { domainOf, PRIVATE_ID_PREFIX } from "./addresses.ts";
import { accessTokens } from "./oauth.ts";
import { EmailSettings } from "./settings.ts";

/**
 * Sends one message outside any Thread, such as a sign-in link, and stores nothing of it. False if the Team
 * has no SMTP server; throws if the server does not take it.
 */
export async function sendPrivateMail(
  { engine }: { engine: Engine },
  teamId: string,
  { to, subject, markdown, uid = randomUUID() }: { to: string; subject: string; markdown: string; uid?: string },
): Promise<boolean> {
  const { store } = engine;
  const sources = await store.db
    .selectFrom("sources")
    .select(["id", "sealedSettings"])
    .where("teamId", "=", teamId)
    .where("kind", "=", "email")
    .where("removedAt", "is", null)
    .orderBy("seq")
    .execute();
  for (const { id, sealedSettings } of sources) {
    const settings = EmailSettings.parse(sealedSettings ? await store.vault.unseal(sealedSettings) : {});
    if (!settings.smtpHost) continue;
    const { Smtp } = await import("./smtp.ts");
    const messageId = `${PRIVATE_ID_PREFIX}${uid}@${domainOf(settings.address ?? "")}>`;
    await new Smtp(settings, accessTokens({ id, teamId, engine, settings })).send({
      to: [to],
      subject,
      markdown,
      messageId,
    });
    return true;
  }
  return false;
}
