#!/usr/bin/env node
import { Command } from "commander";
import manifest from "../package.json" with { type: "json" };
import { alertRoutes, headline } from "./alerts.ts";
import { incidentFile, readConfig } from "./config.ts";
import { readState } from "./ledger.ts";
import { causeOf } from "./server.ts";
import { Watchdog } from "./watchdog.ts";

const program = new Command("farhand-watchdog")
  .description("Watches a Farhand server from outside. Settings come from the environment.")
  .version(manifest.version)
  .showHelpAfterError();

program
  .command("run", { isDefault: true })
  .description("check, mend and alert, until stopped")
  .action(async () => {
    const stopping = new AbortController();
    // `disconnect`: the launcher that started this process is gone.
    for (const event of ["SIGTERM", "SIGINT", "disconnect"]) process.on(event, () => stopping.abort());
    const config = readConfig(process.env);
    if (!process.send) console.error(`Watching ${config.server}.`);
    await new Watchdog(config, stopping.signal).run();
    process.exit(0);
  });

program
  .command("incidents")
  .description("list incidents, newest first, without asking the server")
  .option("--json", "print JSON")
  .action(({ json }: { json?: boolean }) => {
    const incidents = readState(incidentFile(process.env)).incidents.reverse();
    const lines = incidents.map((incident) => `${incident.openedAt}  ${headline(incident)}`);
    console.log(json ? JSON.stringify(incidents) : lines.join("\n") || "No incidents.");
  });

program
  .command("test-alert")
  .description("send a test alert by every route that is set")
  .action(async () => {
    const about = { kind: "server", team: null, subject: null, detail: null, ending: null, closedAt: null } as const;
    const test = { id: crypto.randomUUID(), summary: "This is a test alert.", openedAt: new Date().toISOString() };
    for (const [name, send] of Object.entries(alertRoutes(readConfig(process.env)))) {
      await send({ ...about, ...test, remedies: [] }).catch((error) => {
        console.error(`The ${name} route failed: ${causeOf(error)}`);
        process.exitCode = 1;
      });
    }
  });

program.parseAsync().catch((error: Error) => {
  console.error(error.message);
  process.exit(1);
});
