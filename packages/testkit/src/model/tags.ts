type Tag = Record<string, string> & { text: string };
export type TriggerTag = Tag & { id: string; thread: string };
export type ReportTag = Tag & { ticket: string; thread: string; status: string };

/** Each `<trigger>` that a model is shown: its attributes, and its text unescaped. */
export function triggersIn(text: string): TriggerTag[] {
  return tagsIn("trigger", text) as TriggerTag[];
}

export function reportsIn(text: string): ReportTag[] {
  return tagsIn("report", text) as ReportTag[];
}

function tagsIn(name: string, text: string): Tag[] {
  const tags = text.matchAll(new RegExp(`<${name}((?:\\s+[\\w-]+="[^"]*")+)\\s*>(.*?)</${name}>`, "gs"));
  return [...tags].map(([, attributes = "", body = ""]) => {
    const pairs = [...attributes.matchAll(/([\w-]+)="([^"]*)"/g)].map(([, key, value = ""]) => [key, decode(value)]);
    return { ...Object.fromEntries(pairs), text: decode(body) };
  });
}

const ENTITIES: Record<string, string> = { lt: "<", gt: ">", amp: "&", quot: '"', apos: "'" };

function decode(text: string): string {
  return text.replace(/&(?:#(\d+)|([a-z]+));/g, (entity, code?: string, name = "") =>
    code ? String.fromCodePoint(Number(code)) : (ENTITIES[name] ?? entity),
  );
}
