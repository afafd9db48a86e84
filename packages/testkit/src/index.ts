export * from "./model/index.ts";
export * from "./postgres/cluster.ts";
export * from "./postgres/databases.ts";
export * from "./wait.ts";
export * from "./chat/index.ts";
export * from "./github/index.ts";
