export * from "./chat/index.ts";
export * from "./endpoint.ts";
export * from "./farhand.ts";
export * from "./github/index.ts";
export * from "./model/index.ts";
export * from "./postgres/cluster.ts";
export * from "./postgres/databases.ts";
export * from "./wait.ts";
