import { sendPrivateMail } from "@farhand/channels/email/index";
import type { Context } from "../context.ts";
import { createLink, LINK_LIFE, type Link, linkUrl } from "./links.ts";

const WORDING = {
  sign_in: { subject: "Sign in to Farhand", lead: "Open this link to sign in to Farhand." },
  invitation: {
    subject: "You are invited to Farhand",
    lead: "You are invited to a Team on Farhand. Open this link to join it.",
  },
  address: {
    subject: "Confirm your address for Farhand",
    lead: "Open this link, in the browser where you are signed in to Farhand, to confirm this address.",
  },
};

type MailedLink = Pick<Link, "teamId"> &
  Partial<Pick<Link, "memberId" | "invitationId">> & { purpose: keyof typeof WORDING; email: string };

/** Through the Team's own email Source. False if it has none that can send. */
export async function mailLink({ core, store, url }: Context, link: MailedLink): Promise<boolean> {
  const { token } = await createLink(store.db, link);
  const { subject, lead } = WORDING[link.purpose];
  const markdown = `${lead}\n\n<${linkUrl(url, token)}>\n\nIt works once, for ${LINK_LIFE[link.purpose]}. If you did not expect it, ignore this message.`;
  return sendPrivateMail(core, link.teamId, { to: link.email, subject, markdown });
}
