import { parseJson, Refusal } from "@farhand/protocol";
import type { Tx } from "@farhand/store";
import { z } from "zod";
import type { Result } from "./entry.ts";
import type { ToolSpec } from "./model/model.ts";
import type { Session } from "./session.ts";

export type ToolResult = string | Pick<Result, "text" | "images" | "isError" | "final" | "guidance">;

/** The call waits for something outside. The Session rests, and the tool is run again when it is woken. */
export const PARKED = Symbol("parked");
/** The result is already in the log. */
export const COMMITTED = Symbol("committed");

export type ToolOutcome = ToolResult | typeof PARKED | typeof COMMITTED;

export interface ToolUse {
  /** Never changes. A tool may be run again with the same id after a crash, and must then not act twice. */
  readonly callId: string;
  /** False if this call may have been started before. */
  readonly fresh: boolean;
  readonly session: Session;
  /** Commits the effect and its result together, under the lease: exactly once. */
  commit(work: (tx: Tx) => Promise<ToolResult>): Promise<typeof COMMITTED>;
}

export interface Tool<Context> {
  readonly spec: ToolSpec;
  readonly commitsFirst?: boolean;
  run(json: string, context: Context & ToolUse): Promise<ToolOutcome>;
}

export interface ToolDefinition<Arguments, Context> {
  name: string;
  description: string;
  parameters: z.ZodType<Arguments>;
  /**
   * It does nothing before a commit of its own that checks `session.committed`. The answer that calls it
   * can then share that commit's wait for the disk.
   */
  commitsFirst?: boolean;
  /** A `Refusal` goes back to the model as the call's result. */
  run(input: Arguments, context: Context & ToolUse): Promise<ToolOutcome>;
}

export function defineTool<Arguments, Context>(tool: ToolDefinition<Arguments, Context>): Tool<Context> {
  return {
    spec: toolSpec(tool),
    commitsFirst: tool.commitsFirst,
    run: async (json, context) => tool.run(parseArguments(tool.parameters, json), context),
  };
}

export function toolSpec(tool: { name: string; description: string; parameters: z.ZodType }): ToolSpec {
  const { $schema: _, ...parameters } = z.toJSONSchema(tool.parameters, {
    io: "input",
    // Bounds that no sensible call comes near tell a model nothing, and are paid for in every request. They are still checked.
    override: ({ jsonSchema }) => {
      if (jsonSchema.maximum === Number.MAX_SAFE_INTEGER) delete jsonSchema.maximum;
      if (jsonSchema.minimum === 0) delete jsonSchema.minimum;
      if (jsonSchema.minLength === 1) delete jsonSchema.minLength;
      if ((jsonSchema.maxLength ?? 0) >= 4000) delete jsonSchema.maxLength;
    },
  });
  return { name: tool.name, description: tool.description, parameters };
}

function parseArguments<Arguments>(schema: z.ZodType<Arguments>, json: string): Arguments {
  const value = parseJson(json);
  if (typeof value !== "object" || value === null) throw new Refusal("The arguments are not a valid JSON object.");
  // Models often write null for an argument that they mean to leave out.
  const parsed = schema.safeParse(Object.fromEntries(Object.entries(value).filter(([, each]) => each !== null)));
  if (!parsed.success) throw new Refusal(`The arguments are wrong:\n${z.prettifyError(parsed.error)}`);
  return parsed.data;
}
