import { bin, buildIfStale, startedIn } from "./prepare.mjs";

await buildIfStale("daemon");
process.chdir(startedIn);
process.argv[1] = bin("daemon");
await import(bin("daemon"));
