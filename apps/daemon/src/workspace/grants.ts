import { type Destination, isLoopback, matches, WEB_PORTS } from "../home/hosts.ts";
import type { Policy, Service, SharePolicy } from "../home/policy.ts";
import type { Secret } from "../home/secrets.ts";
import type { TicketRecord, Want } from "./record.ts";

/** What one Ticket may use. It follows from the local policy and the owner's answers; the server can only narrow it. */
export interface Grants {
  hosts: string[];
  ports: number[];
  folders: string[];
  secrets: Secret[];
  env: Record<string, string>;
  homeFiles: Record<string, string>;
  mcp: Record<string, string[]>;
  services: { name: string; service: Service; cwd: string }[];
  /** Whether the owner's private things are kept from it. */
  withheld: boolean;
}

export function grantsFor(policy: Policy, secrets: Secret[], record: TicketRecord): Grants {
  const shares = record.checkouts.flatMap(({ repository }) => findShare(policy, repository) ?? []);
  const levels = [policy, ...shares];
  // The checkouts share one sandbox, so every one of them has to allow outsiders.
  const withheld =
    record.untrusted && !record.checkouts.every(({ repository }) => findShare(policy, repository)?.outsiders);
  const answered = (kind: Want["kind"]): string[] =>
    record.granted.filter((want) => want.kind === kind).map(({ value }) => value);
  const named = withheld ? [] : levels.flatMap((level) => level.secrets);
  const usable = secrets.filter(({ name }) => named.includes(name));
  const standing = levels.flatMap((level) => level.hosts);
  return {
    hosts: unique([...standing, ...answered("host"), ...usable.map(({ host }) => host)]),
    ports: unique([...(withheld ? [] : levels.flatMap((level) => level.ports)), ...answered("port").map(Number)]),
    folders: unique([...levels.flatMap((level) => level.folders), ...answered("folder")]),
    secrets: usable,
    env: Object.assign({}, ...levels.map((level) => level.env)),
    homeFiles: Object.assign({}, ...shares.map((share) => share.homeFiles)),
    mcp: Object.assign({}, ...levels.map((level) => level.mcp)),
    services: withheld
      ? []
      : shares.flatMap((share) =>
          Object.entries(share.services).map(([name, service]) => ({ name, service, cwd: share.path })),
        ),
    withheld,
  };
}

export function mayReach(policy: Policy, grants: Grants, to: Destination): boolean {
  if (isDenied(policy, to)) return false;
  if (to.host === "localhost" && grants.ports.includes(to.port)) return true;
  if (grants.withheld && isLoopback(to.host)) return false;
  return grants.hosts.some((pattern) => matches(pattern, to, WEB_PORTS));
}

export function isDenied(policy: Policy, to: Destination): boolean {
  return policy.deniedHosts.some((pattern) => matches(pattern, to));
}

export function findShare(policy: Policy, name: string): SharePolicy | undefined {
  return policy.shares.find((share) => share.name === name);
}

function unique<T>(items: T[]): T[] {
  return [...new Set(items)];
}
