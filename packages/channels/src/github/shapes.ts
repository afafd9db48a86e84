import { z } from "zod";

/** The parts of GitHub's objects that Farhand reads. Webhooks and the API both give them. */

const text = z
  .string()
  .nullish()
  .transform((value) => value?.replace(/\r\n?/g, "\n") ?? "");

/** A deleted account comes as null. */
export const User = z
  .object({ id: z.number(), login: z.string(), type: z.string().optional() })
  .nullable()
  .transform((user) => user ?? { id: 0, login: "ghost", type: "User" });
export type User = z.infer<typeof User>;

export const Repository = z.object({ id: z.number(), full_name: z.string(), private: z.boolean() });
export type Repository = z.infer<typeof Repository>;

const written = {
  id: z.number(),
  node_id: z.string().optional(),
  user: User,
  body: text,
  author_association: z.string().optional(),
};
const times = { created_at: z.string(), updated_at: z.string() };

/** An issue or a pull request. */
export const Topic = z
  .object({
    ...written,
    ...times,
    number: z.number(),
    title: z.string(),
    html_url: z.string(),
    state: z.string().default("open"),
    labels: z.array(z.object({ name: z.string() })).catch([]),
    assignees: z.array(z.object({ login: z.string() })).catch([]),
    closed_at: z.string().nullish(),
    merged_at: z.string().nullish(),
    head: z.object({}).optional(),
    pull_request: z.object({ merged_at: z.string().nullish() }).nullish(),
  })
  .transform(({ head, pull_request, merged_at, ...topic }) => ({
    ...topic,
    pull: Boolean(head ?? pull_request),
    merged_at: merged_at ?? pull_request?.merged_at,
  }));
export type Topic = z.infer<typeof Topic>;

export const Comment = z.object({ ...written, ...times });
export type Comment = z.infer<typeof Comment>;

export const InlineComment = Comment.extend({
  pull_request_review_id: z.number().nullish(),
  in_reply_to_id: z.number().nullish(),
  path: z.string(),
  line: z.number().nullish(),
  original_line: z.number().nullish(),
});
export type InlineComment = z.infer<typeof InlineComment>;

export const Review = z
  .object({ ...written, state: z.string().toLowerCase(), submitted_at: z.string().nullish() })
  .transform(({ submitted_at, ...review }) => ({
    ...review,
    created_at: submitted_at ?? "",
    updated_at: submitted_at ?? "",
  }));
export type Review = z.infer<typeof Review>;

/** What was written, and where. */
export type Writing =
  | { form: "opening"; post: Topic }
  | { form: "comment"; post: Comment }
  | { form: "review"; post: Review }
  | { form: "inline"; post: InlineComment };

export type Said = Writing & {
  /** How this version came to be. A webhook says so; a list in the API does not. */
  witness?: {
    edit?: { by: User; from: string };
    /** It was written in another repository, and GitHub has announced it as new here. */
    moved?: boolean;
  };
};

export interface Did {
  form: "act";
  action: "labeled" | "closed" | "reopened" | "deleted" | "transferred" | "pushed";
  /** The label's name, the commit, or the new address. */
  detail?: string;
  actor: User;
  at: string;
  polled: boolean;
}

export type Happening = Said | Did;
