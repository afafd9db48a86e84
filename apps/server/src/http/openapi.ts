import { API_PREFIX, Problem, type Route, routes } from "@farhand/protocol/api/index";
import { z } from "zod";
import { VERSION } from "../version.ts";

export function jsonSchema(schema: z.ZodType, io: "input" | "output"): z.core.JSONSchema.BaseSchema {
  const { $schema: _, ...rest } = z.toJSONSchema(schema, { io, unrepresentable: "any" });
  return rest;
}

function operation(operationId: string, route: Route): object {
  const json = (schema: z.ZodType, io: "input" | "output"): object => ({
    content: { "application/json": { schema: jsonSchema(schema, io) } },
  });
  const query = route.query && jsonSchema(route.query, "input");
  return {
    operationId,
    summary: route.summary,
    "x-least-role": route.role,
    ...(route.role === "anyone" && { security: [] }),
    parameters: [
      ...[...route.path.matchAll(/:(\w+)/g)].map(([, name]) => ({
        name,
        in: "path",
        required: true,
        schema: { type: "string" },
      })),
      ...Object.entries(query?.properties ?? {}).map(([name, schema]) => ({
        name,
        in: "query",
        required: query?.required?.includes(name) ?? false,
        schema,
      })),
    ],
    requestBody: route.body && { required: true, ...json(route.body, "input") },
    responses: {
      [route.response ? (route.status ?? 200) : 204]: {
        description: "Done",
        ...(route.response && json(route.response, "output")),
      },
      default: { $ref: "#/components/responses/Problem" },
    },
  };
}

export function openApi(serverUrl: string): object {
  const paths: Record<string, Record<string, object>> = {};
  for (const [name, route] of Object.entries<Route>(routes)) {
    const path = API_PREFIX + route.path.replace(/:(\w+)/g, "{$1}");
    paths[path] = { ...paths[path], [route.method.toLowerCase()]: operation(name, route) };
  }
  return {
    openapi: "3.1.0",
    info: { title: "Farhand", version: VERSION },
    servers: [{ url: serverUrl }],
    security: [{ token: [] }],
    paths,
    components: {
      securitySchemes: { token: { type: "http", scheme: "bearer" } },
      responses: {
        Problem: {
          description: "Refused or failed",
          content: { "application/problem+json": { schema: jsonSchema(Problem, "output") } },
        },
      },
    },
  };
}
