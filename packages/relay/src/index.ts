export * from "./calls.ts";
export * from "./enrolment.ts";
export type * from "./host.ts";
export { revokeKey } from "./presence.ts";
export * from "./relay.ts";
export * from "./server-key.ts";
