import fs from "node:fs";
import path from "node:path";
import { type Route, routes } from "@farhand/protocol/api/index";
import { expect, test } from "vitest";
import type { z } from "zod";
import { Environment } from "../src/config.ts";
import { jsonSchema } from "../src/http/openapi.ts";

const table = (rows: string[][]) =>
  [rows[0], rows[0].map(() => "---"), ...rows.slice(1)].map((cells) => `| ${cells.join(" | ")} |`).join("\n");

/** `npx vitest run apps/server/test/docs.test.ts -u` writes the part between the two marks. */
async function expectCurrent(page: string, generated: string) {
  const file = path.join(import.meta.dirname, "../../../docs", page);
  const marks = /(?<=<!-- generated -->\n).*(?=<!-- end -->)/s;
  const text = fs.readFileSync(file, "utf8");
  expect(text).toMatch(marks);
  await expect(text.replace(marks, () => `${generated}\n`)).toMatchFileSnapshot(file);
}

function fields(schema: z.ZodType | undefined, io: "input" | "output"): string {
  if (!schema) return "";
  const { properties = {}, required = [] } = jsonSchema(schema, io) as Record<string, never>;
  const list = (names: string[]) => (names.length > 0 ? `\`${names.join(", ")}\`` : "an object");
  const { items, next } = properties as Record<string, { items?: { properties?: object } }>;
  if (io === "output" && items && next) return `list of ${list(Object.keys(items.items?.properties ?? {}))}`;
  return list(
    Object.keys(properties).map((name) =>
      io === "output" || (required as string[]).includes(name) ? name : `${name}?`,
    ),
  );
}

test("docs/configuration.md lists the server's variables", () => {
  const rows = Object.entries(Environment.shape).map(([name, schema]) => {
    const fallback = schema.safeParse(undefined).data;
    return [
      `\`${name}\``,
      fallback === undefined ? "" : `\`${fallback}\``,
      schema.description ?? expect.fail(`Describe ${name}.`),
    ];
  });
  return expectCurrent("configuration.md", table([["Variable", "Default", "Meaning"], ...rows]));
});

test("docs/api.md lists the routes", () => {
  const sections = Object.entries(routes).reduce((groups, [, route]: [string, Route]) => {
    const group = route.path.split("/")[1];
    const role = route.role + (route.browserOnly ? ", in a browser" : "");
    const answer = route.response ? `${route.status ?? 200} ${fields(route.response, "output")}` : "204";
    const row = [
      `\`${route.method} ${route.path}\``,
      role,
      route.summary,
      fields(route.query ?? route.body, "input"),
      answer,
    ];
    return groups.set(group, [...(groups.get(group) ?? []), row]);
  }, new Map<string, string[][]>());
  const text = [...sections].map(
    ([group, rows]) => `### /${group}\n\n${table([["Route", "Least role", "Does", "Takes", "Gives"], ...rows])}\n`,
  );
  return expectCurrent("api.md", text.join("\n"));
});
