import { z } from "zod";
import type { Role } from "../words.ts";

export const API_PREFIX = "/api/v1";
/** Optional. Names the Team that the caller believes it is in, so that a stale tab cannot write to another. */
export const TEAM_HEADER = "farhand-team";

export interface Route {
  readonly method: "GET" | "POST" | "PUT" | "PATCH" | "DELETE";
  /** Below `API_PREFIX`. */
  readonly path: string;
  /** The least role that may call it. */
  readonly role: Role | "anyone";
  readonly summary: string;
  /** It hands out or rests on a sign-in, so an API token will not do. */
  readonly browserOnly?: true;
  /** What it makes could outlive a machine, so a machine's token will not do. */
  readonly grantsAccess?: true;
  /** It tries or sends a secret, so each address gets few attempts. */
  readonly throttled?: true;
  readonly query?: z.ZodObject;
  readonly body?: z.ZodType;
  /** With none, the answer is 204. */
  readonly response?: z.ZodType;
  readonly status?: 201 | 202;
}

export type PathParams<Path extends string> = Path extends `${string}:${infer Name}/${infer Rest}`
  ? { [Key in Name]: string } & PathParams<Rest>
  : Path extends `${string}:${infer Name}`
    ? { [Key in Name]: string }
    : unknown;

export type ResponseOf<R extends Route> = R extends { response: z.ZodType } ? z.output<R["response"]> : undefined;

/** RFC 9457. `detail` names cause and remedy, and is fit to show. */
export const Problem = z.object({
  type: z.string(),
  title: z.string(),
  status: z.int(),
  detail: z.string(),
  errors: z.array(z.object({ path: z.string(), message: z.string() })).optional(),
});
export type Problem = z.infer<typeof Problem>;

export const Id = z
  .string()
  .trim()
  .toUpperCase()
  .regex(/^[A-Z]\d{1,15}$/, "must be an id such as T12");
export const Time = z.iso.datetime();
export const Name = z.string().trim().min(1).max(80);
export const Text = z.string().trim().min(1).max(100_000);
export const Email = z
  .string()
  .trim()
  .toLowerCase()
  .max(254)
  .pipe(z.email({ pattern: z.regexes.html5Email }));
export const Flag = z.union([z.boolean(), z.stringbool()]);

export const Named = z.object({ id: z.string(), name: z.string() });
export type Named = z.infer<typeof Named>;

export const PageQuery = z.object({
  cursor: z
    .string()
    .regex(/^\d{1,15}(-\d{1,15})?$/, "must be the `next` of the page before")
    .optional(),
  limit: z.coerce.number<number>().int().min(1).max(200).default(50),
});
export type PageQuery = z.infer<typeof PageQuery>;

export interface Page<Item> {
  items: Item[];
  next: string | null;
}

/** Newest first. Pass `next` as `cursor` for older items. */
export function pageOf<Item extends z.ZodType>(
  item: Item,
): z.ZodObject<{ items: z.ZodArray<Item>; next: z.ZodNullable<z.ZodString> }> {
  return z.object({ items: z.array(item), next: z.string().nullable() });
}
