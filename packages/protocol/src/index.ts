export * from "./relay/calls.ts";
export * from "./relay/enrolment.ts";
export * from "./relay/frames.ts";
export * from "./relay/keys.ts";
export * from "./relay/link.ts";
export * from "./repository.ts";
export * from "./words.ts";
