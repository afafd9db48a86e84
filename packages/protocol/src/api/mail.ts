import { z } from "zod";
import { PageQuery, pageOf, type Route, Time } from "./route.ts";
import { Posted } from "./threads.ts";

/** Mail that bears the caller's address and could not be proved. */
export const MailClaim = z.object({
  /** The Trigger's. */
  id: z.string(),
  thread: z.string(),
  from: z.string(),
  subject: z.string(),
  text: z.string(),
  attachments: z.array(z.string()),
  reason: z.string(),
  createdAt: Time,
});
export type MailClaim = z.infer<typeof MailClaim>;

export const mailRoutes = {
  listMailClaims: {
    method: "GET",
    path: "/mail-claims",
    role: "member",
    summary: "List unproved mail that bears one's own address",
    query: PageQuery,
    response: pageOf(MailClaim),
  },
  confirmMailClaim: {
    method: "POST",
    path: "/mail-claims/:id/confirm",
    role: "member",
    status: 202,
    summary: "Confirm a mail as one's own, so that Farhand acts on it",
    response: Posted,
  },
  dismissMailClaim: {
    method: "DELETE",
    path: "/mail-claims/:id",
    role: "member",
    summary: "Disown a mail",
  },
} as const satisfies Record<string, Route>;
