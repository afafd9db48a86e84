import { text } from "node:stream/consumers";
import { loadPolicy, type Policy } from "../home/policy.ts";
import { loadSecrets, updateSecrets } from "../home/secrets.ts";
import { changePolicy, shareAt, typedHost } from "./policy.ts";
import { prompt, say, sayJson, table } from "./terminal.ts";

export async function set(name: string, options: { host: string; header: string; share?: string }): Promise<void> {
  const levelIn = (policy: Policy): { secrets: string[] } => (options.share ? shareAt(policy, options.share) : policy);
  levelIn(loadPolicy());
  // Never an argument, which the process list and the shell's history would show.
  const value = process.stdin.isTTY
    ? await prompt(`Value of ${name}: `, { hidden: true })
    : (await text(process.stdin)).trim();
  const host = typedHost(options.host);
  updateSecrets((secrets) => [
    ...secrets.filter((other) => other.name !== name),
    { name, value, host, header: options.header },
  ]);
  await changePolicy((policy) => {
    const { secrets } = levelIn(policy);
    if (!secrets.includes(name)) secrets.push(name);
  });
  say(
    `Stored. Commands in ${options.share ? "that share" : "every share"} see $${name} as a placeholder, which becomes the value in the ${options.header} header to https://${host}.`,
  );
}

export function list({ json }: { json?: boolean }): void {
  const policy = loadPolicy();
  const items = loadSecrets().map(({ name, host, header }) => {
    const shares = policy.shares
      .filter((share) => [...policy.secrets, ...share.secrets].includes(name))
      .map((share) => share.name);
    return { name, host, header, shares };
  });
  if (json) sayJson(items);
  else if (items.length === 0) say("No secrets. Add one with `farhand secret set NAME --host HOST`.");
  else say(...table(items.map(({ name, host, header, shares }) => [name, host, header, shares.join(", ")])));
}

export async function remove(name: string): Promise<void> {
  if (!loadSecrets().some((secret) => secret.name === name))
    throw new Error(`There is no secret ${name}. \`farhand secret list\` lists them.`);
  updateSecrets((secrets) => secrets.filter((secret) => secret.name !== name));
  await changePolicy((policy) => {
    for (const level of [policy, ...policy.shares]) level.secrets = level.secrets.filter((other) => other !== name);
  });
  say(`Forgot ${name}.`);
}
