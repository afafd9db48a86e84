#!/usr/bin/env node
import { Argument, Command, InvalidArgumentError, Option } from "commander";
import manifest from "../package.json" with { type: "json" };
import { load } from "./cli/load.ts";
import { clean, status } from "./cli/status.ts";
import { messageOf } from "./system/errors.ts";
import { printable } from "./system/text.ts";

function ticket(name = "<ticket>"): Argument {
  return new Argument(name, "such as T12").argParser((text) => {
    const number = /^t?(\d{1,15})$/i.exec(text.trim())?.[1];
    if (!number) throw new InvalidArgumentError("A Ticket is written like T12.");
    return `T${number}`;
  });
}

function whole(text: string): number {
  if (!/^\d+$/.test(text.trim())) throw new InvalidArgumentError("It must be a whole number.");
  return Number(text);
}

const collect = (value: string, earlier: string[] = []): string[] => [...earlier, value];
const JSON_FLAG = ["--json", "print JSON"] as const;
const SHARE_FLAG = ["--share <dir>", "only for this shared folder (default: for every share)"] as const;

const program = new Command("farhand")
  .description(manifest.description)
  .version(manifest.version)
  .showHelpAfterError("Add --help for usage.");
const command = (usage: string, description: string): Command => program.command(usage).description(description);

program.commandsGroup("Set up:");
command("connect <url>", "Enrol this machine with a server")
  .addOption(
    new Option("--token <token>", "a one-time token from the console; with none, confirm in the browser").env(
      "FARHAND_ENROLMENT_TOKEN",
    ),
  )
  .option("--name <name>", "what the console calls this machine (default: its host name)")
  .option("--team", "let everyone on the Team start work here")
  .option("--label <label>", "a label for placing work, such as gpu; repeatable", collect)
  .action(async (url, options) => (await load("connect")).connect(url, options));
command("share [dir]", "Offer a git checkout or a folder to Farhand")
  .option("--setup <command>", 'prepares each workspace, inside the sandbox; "" for none')
  .option("--copy <file>", "an ignored file to copy into each workspace; repeatable", collect)
  .option("-y, --yes", "accept all that is detected, credentials and env files too")
  .option("--prove", "run the set-up and the tests in a sandbox")
  .action(async (dir, options) => (await load("share")).share(dir ?? ".", options));
command("unshare [dir]", "Stop offering a checkout or folder").action(async (dir) =>
  (await load("share")).unshare(dir ?? "."),
);
command("run", "Run the daemon in the foreground").action(async () => {
  // The first command has to wait for the owner's start-up files, so they run while the daemon's code is loaded.
  const login = (await import("./system/login-shell.ts")).loginEnvironment();
  (await import("./daemon/footprint.ts")).staySmall();
  await (await load("run")).run(login);
});
const service = command("service", "Run the daemon at login");
service
  .command("install")
  .description("Install and start a systemd user unit or a launchd agent")
  .option("--print", "only print the file")
  .action(async (options) => (await load("service")).install(options));
service
  .command("uninstall")
  .description("Stop and remove it")
  .action(async () => (await load("service")).uninstall());
command("reconnect [url]", "Follow the same server to a new address or key, and stay the same machine to it")
  .option("--key <key>", "the server's new key, which its operator gets from `farhand-server relay-key`")
  .action(async (url, options) => (await load("connect")).reconnect(url, options));
command("disconnect", "Revoke this machine, stop its daemon and forget its key")
  .option("--force", "forget the key even if the server cannot be told")
  .action(async (options) => (await load("connect")).disconnect(options));

program.commandsGroup("Work:");
command("ask <text...>", "Ask Farhand for something, and print its reply")
  .option("--thread <id>", "continue this Thread")
  .option("--wait <seconds>", "how long to wait for a reply", whole, 60)
  .action(async (words, options) => (await load("ask")).ask(words.join(" "), options));
command("tickets", "List the Team's newest Tickets")
  .option(...JSON_FLAG)
  .action(async (options) => (await load("ask")).tickets(options));
command("fetch", "Bring a Ticket's branch into the current checkout")
  .addArgument(ticket())
  .action(async (id) => (await load("fetch")).fetch(id));
command("attach", "Pause a Ticket's Worker and open a shell in its sandbox")
  .addArgument(ticket())
  .action(async (id) => (await load("attach")).attach(id));
command("preview", "Open a server that a Ticket has started in your browser")
  .addArgument(ticket())
  .argument("<port>", "its port in the sandbox", whole)
  .option("--no-open", "only print the address")
  .action(async (id, port, options) => (await load("attach")).preview(id, port, options));
command("clean", "Delete the workspace that was kept for an ended Ticket, with the work in it")
  .addArgument(ticket())
  .action(clean);

program.commandsGroup("Watch:");
command("status", "Show the connection, shares, workspaces and waiting approvals")
  .option(...JSON_FLAG)
  .action(status);
command("logs", "Show the audit log: every Call, connection and approval")
  .addArgument(ticket("[ticket]"))
  .option("-n, --lines <count>", "how many of the newest entries", whole, 100)
  .option("-f, --follow", "keep printing new entries")
  .option("--json", "print one JSON object a line")
  .action(async (id, options) => (await load("logs")).logs(id, options));
command("doctor", "Check this machine, and test its sandbox")
  .option(...JSON_FLAG)
  .action(async (options) => (await load("doctor")).doctor(options));

program.commandsGroup("Local policy:");
command("pause", "Start no more Calls; running commands go on").action(async () =>
  (await load("policy")).setPaused(true),
);
command("resume", "Take Calls again").action(async () => (await load("policy")).setPaused(false));
command("approve [id]", "Answer a Ticket's request, for that Ticket; with no id, go through those that wait")
  .option("--always", "also for the share's later Tickets")
  .option("--deny", "refuse it")
  .option(...JSON_FLAG)
  .action(async (id, options) => (await load("approve")).approve(id, options));
command("allow", "Let sandboxes reach a host or a local port, or read a folder; with no arguments, list them")
  .addArgument(new Argument("[kind]").choices(["host", "port", "folder"]))
  .argument("[value]")
  .option(...SHARE_FLAG)
  .option("--remove", "take it back")
  .option(...JSON_FLAG)
  .action(async (kind, value, options) => (await load("policy")).allow(kind, value, options));
const secret = command("secret", "Secrets that commands can use and cannot see");
secret
  .command("set <name>")
  .description("Store a secret. Its value is read from standard input, or asked for")
  .requiredOption("--host <host>", "the one HTTPS host that it is sent to")
  .option("--header <name>", "the one header that it may be put in", "authorization")
  .option(...SHARE_FLAG)
  .action(async (name, options) => (await load("secret")).set(name, options));
secret
  .command("list")
  .description("List secrets, without their values")
  .option(...JSON_FLAG)
  .action(async (options) => (await load("secret")).list(options));
secret
  .command("remove <name>")
  .description("Forget a secret")
  .action(async (name) => (await load("secret")).remove(name));
command("config", "Change one of the machine's settings; with no arguments, print the policy")
  .addArgument(new Argument("[name]").choices(["access", "slots", "labels", "terminal", "loopback", "sandbox"]))
  .argument("[value]")
  .action(async (name, value) => (await load("policy")).config(name, value));
command("rotate", "Replace this machine's key").action(async () => (await load("connect")).rotate());

// Whoever reads the output may stop early, as `head` does.
process.stdout.on("error", () => process.exit());
program.parseAsync().catch((error) => {
  console.error(`farhand: ${printable(messageOf(error))}`);
  process.exit(1);
});
