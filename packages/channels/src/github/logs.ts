import { stripVTControlCharacters } from "node:util";
import type { Check } from "./checks.ts";
import type { Remote } from "./client.ts";
import { unless } from "./transport.ts";

/** A log can be any size, and what matters is near its end. */
const KEPT_BYTES = 2_000_000;
const LONGEST_LINE = 300;
const TROUBLE = /\b(error|fail(s|ed|ure)?|not ok|panic(ked)?|exception|traceback)\b|\w(Error|Exception)\b|[✗✖×]/i;
const LINES_AFTER_TROUBLE = 6;

/** A job's log without its timestamps and colours, or else what its CI said. */
export async function logOf({ api, at }: Remote, { job, summary = "" }: Check): Promise<string> {
  if (job === undefined) return summary;
  const asStream = { ...at, job_id: job, request: { parseSuccessResponseBody: false } };
  const response = await unless(
    [403, 404, 410],
    api.request("GET /repos/{owner}/{repo}/actions/jobs/{job_id}/logs", asStream),
  );
  if (!response) return summary;
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of response.data as AsyncIterable<Uint8Array>) {
    chunks.push(chunk);
    size += chunk.length;
    while (size - (chunks[0]?.length ?? 0) > KEPT_BYTES) size -= chunks.shift()?.length ?? 0;
  }
  const text = new TextDecoder().decode(Buffer.concat(chunks));
  return stripVTControlCharacters(text.replace(/^\d{4}-[\d-]+T[\d:.]+Z ?|\r/gm, ""));
}

/** From the step that failed: its command, the first signs of trouble, and its last lines. */
export function failingPart(log: string, length: number): string {
  const all = log.trimEnd().split("\n");
  const firstError = all.findIndex((line) => line.startsWith("##[error]"));
  const isStep = (line: string): boolean => /^(##\[group\]Run |Post job cleanup)/.test(line);
  const start = Math.max(
    all.findLastIndex((line, index) => index <= firstError && isStep(line)),
    0,
  );
  const next = firstError < 0 ? -1 : all.findIndex((line, index) => index > firstError && isStep(line));
  const lines = all
    .slice(start, next < 0 ? undefined : next)
    .map((line) => line.slice(0, LONGEST_LINE).replace(/^##\[(group|endgroup)\]/, ""))
    .filter((line) => line.trim());

  const kept = new Set<number>();
  let used = 0;
  const keep = (index: number, limit: number): boolean => {
    const cost = kept.has(index) ? 0 : (lines[index]?.length ?? limit) + 3;
    if (used + cost > limit) return false;
    used += cost;
    return Boolean(kept.add(index));
  };
  keep(0, length);
  let until = -1;
  for (const [index, line] of lines.entries()) {
    if (TROUBLE.test(line)) until = index + LINES_AFTER_TROUBLE;
    if (index <= until && !keep(index, length * 0.6)) break;
  }
  for (let index = lines.length - 1; index > 0 && keep(index, length); ) index--;
  return lines
    .flatMap((line, index) => (!kept.has(index) ? [] : index > 0 && !kept.has(index - 1) ? ["…", line] : [line]))
    .join("\n");
}
