import { ScopeLevel } from "@farhand/protocol";
import { z } from "zod";
import { optionalUrl } from "../fields.ts";

export const A2aSettings = z
  .object({
    token: z
      .string()
      .trim()
      .regex(/^([!-~]{32,})?$/, "Use at least 32 characters: `openssl rand -hex 24`.")
      .default("")
      .meta({ title: "Token for asking us", description: "Give it to the peer. Empty: it cannot ask.", secret: true }),
    repositories: z
      .string()
      .trim()
      .default("")
      .meta({ title: "Repositories it may ask about", description: "Separated by commas." }),
    scope: ScopeLevel.exclude(["merge"])
      .default("read")
      .meta({ title: "The most it may ask for", description: "`propose` lets it have pull requests opened." }),
    url: optionalUrl.meta({ title: "Its address", description: "Where its agent card is. Empty: we never ask it." }),
    theirToken: z
      .string()
      .trim()
      .regex(/^[!-~]*$/, "A token has no spaces.")
      .default("")
      .meta({ title: "Token for asking it", secret: true }),
    about: z
      .string()
      .trim()
      .max(300)
      .default("")
      .meta({ title: "What to ask it for", description: "Workers read this." }),
  })
  .refine(({ token, url }) => token || url, { path: ["token"], error: "Give a token, an address, or both." })
  .refine(({ token, repositories }) => !token || repositories, {
    path: ["repositories"],
    error: "Name the repositories that it may ask about.",
  });
export type A2aSettings = z.infer<typeof A2aSettings>;

export function guide({ serverUrl }: { serverUrl: string }): string {
  return `A peer is another Team's Farhand, or any agent that speaks A2A 1.0. Add one Source for each.

**To let it ask you,** make a token with \`openssl rand -hex 24\`, and give it the token and \`${serverUrl}\`. Its work runs only on machines that are shared with the Team, and it sees only its own requests.

**To let your Workers ask it,** enter its address and the token that it gave you.`;
}
