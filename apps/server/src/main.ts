#!/usr/bin/env node
import { Command } from "commander";
import { VERSION } from "./version.ts";

// Each command loads its own code, so that `--help` and a mistyped option answer at once.
const program = new Command("farhand-server")
  .description(
    "The Farhand server. With no command, it migrates its database and serves. Settings come from the environment.",
  )
  .version(VERSION)
  .showHelpAfterError();

program
  .command("serve", { isDefault: true })
  .description("migrate and serve")
  .action(async () => (await import("./serve.ts")).serve());

program
  .command("sign-in-link")
  .description("print a one-time link that signs in to the console")
  .argument("[member]", "a Member's id or address (default: the first Team's owner)")
  .action(async (member?: string) => (await import("./operator.ts")).printSignInLink(member));

program
  .command("relay-key")
  .description("print the key that machines pin; with the embedded database, stop the server first")
  .option("--rotate", "replace it; each machine's owner must then run `farhand reconnect --key KEY`")
  .action(async (options) => (await import("./operations/relay-key.ts")).printRelayKey(options));

const backups = () => import("./operations/backup.ts");

program
  .command("backup")
  .description("write the whole database to a file; with Postgres, the server may go on running")
  .argument("<file>", "such as farhand.backup.gz")
  .action(async (file: string) => (await backups()).backUp(file));

program
  .command("restore")
  .description("fill an empty database from a backup")
  .argument("<file>")
  .action(async (file: string) => (await backups()).restore(file));

program
  .command("after-restore")
  .description("run this before starting the server on a database that Postgres's own tools have restored")
  .action(async () => (await backups()).afterRestore());

program
  .command("move-to-postgres")
  .description("move the embedded database into an empty Postgres database; stop the server first")
  .argument("[url]", "default: DATABASE_URL")
  .action(async (url?: string) => (await backups()).moveToPostgres(url));

program
  .command("check-model")
  .description("try the configured model on labelled situations and coding tasks: accuracy, latency and cost")
  .argument("[kinds...]", "only these rows of the table, such as cancellation")
  .action(async (kinds: string[]) => (await import("./check-model/index.ts")).printModelCheck(kinds));

program.parseAsync().catch((error: Error) => {
  console.error(process.env.FARHAND_LOG === "debug" ? error : error.message);
  process.exit(1);
});
