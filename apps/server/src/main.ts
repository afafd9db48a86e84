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

program.parseAsync().catch((error: Error) => {
  console.error(process.env.FARHAND_LOG === "debug" ? error : error.message);
  process.exit(1);
});
