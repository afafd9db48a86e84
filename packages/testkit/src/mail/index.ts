export * from "./calendars.ts";
export { FULL_ADDRESS, GONE_ADDRESS, MAIL_PASSWORD } from "./configuration.ts";
export * from "./letters.ts";
export * from "./samples.ts";
export * from "./servers.ts";
