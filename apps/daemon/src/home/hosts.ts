import { z } from "zod";

export interface Destination {
  host: string;
  port: number;
}

const PATTERN = /^((?:\*\.(?=.*\.))?[a-z0-9_-]+(?:\.[a-z0-9_-]+)*|\[[0-9a-f:]+\])(?::(\d{1,5}))?$/;
const LOOPBACK = /^(?:(?:.+\.)?localhost|127\.[\d.]+|0\.0\.0\.0|\[::1?\]|\[::ffff:7f[0-9a-f:]+\])$/;

export const HostPattern = z
  .string()
  .trim()
  .toLowerCase()
  .max(260)
  .regex(PATTERN, "Use a host such as example.com, *.example.com or example.com:8443");

/** One spelling for each host, so that `127.1` and `EXAMPLE.com.` are what they seem. */
export function canonicalHost(host: string): string | undefined {
  const address = `http://${host.includes(":") && !host.startsWith("[") ? `[${host}]` : host}`;
  if (!/^[\w.:[\]-]+$/.test(host) || !URL.canParse(address)) return undefined;
  const name = new URL(address).hostname.replace(/\.$/, "");
  return name === "127.0.0.1" || name === "[::1]" ? "localhost" : name;
}

export function isLoopback(host: string): boolean {
  return LOOPBACK.test(host);
}

export function splitPattern(pattern: string): { host: string; port?: number } {
  const [, host = "", port] = PATTERN.exec(pattern) ?? [];
  return { host: canonicalHost(host) ?? host, port: port ? Number(port) : undefined };
}

/** A pattern with no port stands for `ports`; with none given, for every port. */
export function matches(pattern: string, destination: Destination, ports?: number[]): boolean {
  const { host, port } = splitPattern(pattern);
  const hostFits = host.startsWith("*.") ? destination.host.endsWith(host.slice(1)) : destination.host === host;
  return hostFits && (port === undefined ? (ports?.includes(destination.port) ?? true) : port === destination.port);
}

export const WEB_PORTS = [80, 443];
