import { z } from "zod";
import { Role } from "../words.ts";
import { Email, Name, Named, PageQuery, pageOf, type Route, Time } from "./route.ts";

export const Identity = z.object({ realm: z.string(), id: z.string(), handle: z.string() });
export type Identity = z.infer<typeof Identity>;

export const Member = z.object({
  id: z.string(),
  name: z.string(),
  role: Role,
  /** Known only through a channel that vouches for them. They cannot sign in until they are invited. */
  vouched: z.boolean(),
  timeZone: z.string().nullable(),
  identities: z.array(Identity),
  createdAt: Time,
});
export type Member = z.infer<typeof Member>;

export const Me = z.object({
  member: Member,
  team: Named,
  /** Every Team that this browser is signed in to. */
  teams: z.array(Named),
  mayCreateTeams: z.boolean(),
  server: z.object({ url: z.string(), version: z.string() }),
});
export type Me = z.infer<typeof Me>;

/** Send the browser to `url`, to which `?next=/path` may be added. A signed-in Member adds `link=1` to link the identity. */
export const Provider = z.object({ id: z.string(), title: z.string(), url: z.string() });
export type Provider = z.infer<typeof Provider>;

export const Invitation = z.object({
  id: z.string(),
  name: z.string(),
  email: z.string().nullable(),
  role: Role,
  invitedBy: Named,
  expiresAt: Time,
});
export type Invitation = z.infer<typeof Invitation>;

export const ApiToken = z.object({
  id: z.string(),
  name: z.string(),
  /** Set if it was made for a machine, and ends with it. */
  endpoint: z.string().nullable(),
  usedAt: Time.nullable(),
  expiresAt: Time.nullable(),
  createdAt: Time,
});
export type ApiToken = z.infer<typeof ApiToken>;

export const AuditEntry = z.object({
  id: z.string(),
  actor: Named.nullable(),
  /** A route's name, such as `removeMember`. */
  action: z.string(),
  summary: z.string(),
  target: z.string().nullable(),
  /** The request's harmless arguments. */
  detail: z.record(z.string(), z.unknown()),
  address: z.string().nullable(),
  createdAt: Time,
});
export type AuditEntry = z.infer<typeof AuditEntry>;

const TimeZone = z.string().trim().max(60).refine(isTimeZone, "must be a time zone such as Europe/Paris");

function isTimeZone(timeZone: string): boolean {
  try {
    return Boolean(new Intl.DateTimeFormat("en", { timeZone }));
  } catch {
    return false;
  }
}

const LinkToken = z.object({ token: z.string().trim().min(1).max(200) });

export const signInRoutes = {
  getSignInOptions: {
    method: "GET",
    path: "/auth/options",
    role: "anyone",
    summary: "List the ways to sign in",
    response: z.object({ providers: z.array(Provider), email: z.boolean() }),
  },
  previewLink: {
    method: "POST",
    path: "/auth/link/preview",
    role: "anyone",
    throttled: true,
    summary: "Say whom a sign-in link or invitation is for, without using it up",
    body: LinkToken,
    response: z.object({ team: z.string(), name: z.string(), invitation: z.boolean() }),
  },
  signIn: {
    method: "POST",
    path: "/auth/link",
    role: "anyone",
    throttled: true,
    summary: "Use a sign-in link or accept an invitation",
    body: LinkToken,
  },
  emailLink: {
    method: "POST",
    path: "/auth/email",
    role: "anyone",
    throttled: true,
    summary: "Mail a sign-in link to a Member's address. The answer is the same for any address",
    body: z.object({ email: Email }),
  },
  signOut: {
    method: "POST",
    path: "/auth/sign-out",
    role: "viewer",
    browserOnly: true,
    summary: "Sign out of this browser, or of all",
    body: z.object({ everywhere: z.boolean().default(false) }),
  },
  getMe: { method: "GET", path: "/me", role: "viewer", summary: "Describe the caller", response: Me },
  updateMe: {
    method: "PATCH",
    path: "/me",
    role: "viewer",
    summary: "Change one's name or time zone",
    body: z.object({ name: Name.optional(), timeZone: TimeZone.optional() }),
  },
  switchTeam: {
    method: "POST",
    path: "/teams/:id/switch",
    role: "viewer",
    browserOnly: true,
    summary: "Move this browser to another Team that it is signed in to",
  },
  createIdentityCode: {
    method: "POST",
    path: "/me/identities/code",
    role: "viewer",
    browserOnly: true,
    status: 201,
    summary: "Make a one-time code to post from a GitHub or chat account",
    response: z.object({ code: z.string(), expiresAt: Time }),
  },
  listIdentityClaims: {
    method: "GET",
    path: "/me/identities/claims",
    role: "viewer",
    browserOnly: true,
    summary: "List the accounts that have posted one's code",
    response: pageOf(Identity),
  },
  confirmIdentity: {
    method: "POST",
    path: "/me/identities",
    role: "viewer",
    browserOnly: true,
    summary: "Link an account that has posted one's code",
    body: z.object({ realm: z.string().max(300), id: z.string().max(300) }),
  },
  verifyEmail: {
    method: "POST",
    path: "/me/identities/email",
    role: "viewer",
    browserOnly: true,
    throttled: true,
    summary: "Mail a link that proves an address",
    body: z.object({ email: Email }),
  },
  unlinkIdentity: {
    method: "DELETE",
    path: "/me/identities",
    role: "viewer",
    browserOnly: true,
    summary: "Unlink one of one's identities",
    query: z.object({ realm: z.string().max(300), id: z.string().max(300) }),
  },
  listTokens: {
    method: "GET",
    path: "/tokens",
    role: "viewer",
    summary: "List one's API tokens",
    query: PageQuery,
    response: pageOf(ApiToken),
  },
  createToken: {
    method: "POST",
    path: "/tokens",
    role: "viewer",
    grantsAccess: true,
    status: 201,
    summary: "Make an API token, which is shown once",
    body: z.object({ name: Name, days: z.int().min(1).max(3650).optional() }),
    response: ApiToken.extend({ token: z.string() }),
  },
  revokeToken: { method: "DELETE", path: "/tokens/:id", role: "viewer", summary: "Revoke one of one's API tokens" },
} as const satisfies Record<string, Route>;

export const teamRoutes = {
  createTeam: {
    method: "POST",
    path: "/teams",
    role: "owner",
    status: 201,
    summary: "Make another Team. Only the first Team's owners may",
    body: z.object({ name: Name }),
    response: Named.extend({ signInLink: z.string() }),
  },
  renameTeam: {
    method: "PATCH",
    path: "/team",
    role: "admin",
    summary: "Rename the Team",
    body: z.object({ name: Name }),
  },
  listMembers: {
    method: "GET",
    path: "/members",
    role: "viewer",
    summary: "List Members",
    query: PageQuery,
    response: pageOf(Member),
  },
  setRole: {
    method: "PATCH",
    path: "/members/:id",
    role: "admin",
    summary: "Change a Member's role",
    body: z.object({ role: Role }),
  },
  removeMember: {
    method: "DELETE",
    path: "/members/:id",
    role: "admin",
    summary: "Remove a Member, with their sign-ins, tokens and Endpoints",
  },
  listInvitations: {
    method: "GET",
    path: "/invitations",
    role: "admin",
    summary: "List open invitations",
    query: PageQuery,
    response: pageOf(Invitation),
  },
  invite: {
    method: "POST",
    path: "/invitations",
    role: "admin",
    status: 201,
    summary: "Invite a person, or with `member`, a vouched Member",
    body: z.object({
      name: Name,
      email: Email.optional(),
      role: Role.default("member"),
      member: z.string().max(20).optional(),
    }),
    /** `link` is shown once, to be passed on by hand. `mailed`: one also went to `email`, and proves that address. */
    response: Invitation.extend({ link: z.string(), mailed: z.boolean() }),
  },
  revokeInvitation: { method: "DELETE", path: "/invitations/:id", role: "admin", summary: "Withdraw an invitation" },
  listAudit: {
    method: "GET",
    path: "/audit",
    role: "admin",
    summary: "Read the audit log",
    query: PageQuery,
    response: pageOf(AuditEntry),
  },
} as const satisfies Record<string, Route>;
