import { z } from "zod";
import { EndpointState } from "../relay/frames.ts";
import { Named, PageQuery, pageOf, type Route, Time } from "./route.ts";

export const Endpoint = z.object({
  id: z.string(),
  name: z.string(),
  online: z.boolean(),
  owner: Named,
  /** As last heard. Null until it first connects. */
  state: EndpointState.nullable(),
  /** When it last came or went. */
  presenceAt: Time,
  queuedCalls: z.int(),
  openTickets: z.int(),
  createdAt: Time,
});
export type Endpoint = z.infer<typeof Endpoint>;

export const endpointRoutes = {
  listEndpoints: {
    method: "GET",
    path: "/endpoints",
    role: "viewer",
    summary: "List Endpoints",
    query: PageQuery,
    response: pageOf(Endpoint),
  },
  getEndpoint: {
    method: "GET",
    path: "/endpoints/:id",
    role: "viewer",
    summary: "Read an Endpoint",
    response: Endpoint,
  },
  getPresence: {
    method: "GET",
    path: "/endpoints/:id/presence",
    role: "viewer",
    summary: "List when an Endpoint came and went",
    query: PageQuery,
    response: pageOf(z.object({ online: z.boolean(), at: Time })),
  },
  listQueuedCalls: {
    method: "GET",
    path: "/endpoints/:id/calls",
    role: "viewer",
    summary: "List an Endpoint's unfinished Calls",
    query: PageQuery,
    response: pageOf(
      z.object({
        id: z.string(),
        ticket: z.string(),
        tool: z.string(),
        text: z.string(),
        state: z.string(),
        createdAt: Time,
      }),
    ),
  },
  revokeEndpoint: {
    method: "DELETE",
    path: "/endpoints/:id",
    role: "viewer",
    summary: "Revoke an Endpoint: one's own, or as an admin, any",
  },
  createEnrollment: {
    method: "POST",
    path: "/enrollments",
    role: "member",
    grantsAccess: true,
    summary: "Make a one-time token that enrols a machine as the caller's",
    /** `command` installs the daemon from this server and connects it. */
    response: z.object({ token: z.string(), command: z.string() }),
  },
  getPairing: {
    method: "GET",
    path: "/pairings/:code",
    role: "member",
    throttled: true,
    summary: "Name the machine that shows this code",
    response: z.object({ code: z.string(), name: z.string() }),
  },
  confirmPairing: {
    method: "POST",
    path: "/pairings/:code",
    role: "member",
    grantsAccess: true,
    throttled: true,
    summary: "Enrol the machine that shows this code as the caller's",
  },
} as const satisfies Record<string, Route>;
