export * from "./channel.ts";
export { watchForCopies } from "./copies.ts";
export * from "./delivery.ts";
export * from "./listeners.ts";
export * from "./sources.ts";
