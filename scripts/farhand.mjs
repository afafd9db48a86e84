import { bin, buildDaemon, startedIn } from "./prepare.mjs";

buildDaemon();
process.chdir(startedIn);
process.argv[1] = bin("daemon");
await import(bin("daemon"));
