export * from "./channel.ts";
export * from "./delivery.ts";
export * from "./listeners.ts";
export * from "./sources.ts";
