import { runtime } from "./runtime.ts";
import { teams } from "./teams.ts";
import { threads } from "./threads.ts";
import { tickets } from "./tickets.ts";

export const core = [teams, threads, runtime, tickets].join("");
