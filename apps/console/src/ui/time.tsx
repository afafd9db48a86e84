import { type ReactNode, useSyncExternalStore } from "react";
import { duration } from "./format.ts";

const TICK_MS = 20_000;
const exact = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "medium" });

function subscribe(tick: () => void): () => void {
  const timer = setInterval(tick, TICK_MS);
  return () => clearInterval(timer);
}

function relative(at: string, bare: boolean): string {
  const seconds = (Date.now() - Date.parse(at)) / 1000;
  if (Math.abs(seconds) < 60) return bare ? "now" : "just now";
  if (seconds < 0) return `in ${duration(-seconds)}`;
  return bare ? duration(seconds) : `${duration(seconds)} ago`;
}

/** `5m ago`, or `5m` in a column. The exact time is its tooltip. */
export function When({ at, bare = false }: { at: string; bare?: boolean }): ReactNode {
  const text = useSyncExternalStore(subscribe, () => relative(at, bare));
  return (
    <time dateTime={at} title={exact.format(new Date(at))}>
      {text}
    </time>
  );
}

export const browserZone = (): string => exact.resolvedOptions().timeZone;
