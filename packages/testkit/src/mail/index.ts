export * from "./calendars.ts";
export { GONE_ADDRESS, MAIL_PASSWORD } from "./configuration.ts";
export * from "./letters.ts";
export * from "./samples.ts";
export * from "./servers.ts";
