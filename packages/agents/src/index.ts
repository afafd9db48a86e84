export * from "./assessor/try-rule.ts";
export * from "./core.ts";
export * from "./models.ts";
export type * from "./services.ts";
