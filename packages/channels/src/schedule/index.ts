export { runDue, startClock } from "./clock.ts";
export * from "./schedules.ts";
export { showTime } from "./timing.ts";
