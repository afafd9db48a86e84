import type { Need } from "@farhand/protocol/api/index";
import type { MailClaim } from "@farhand/protocol/api/mail";
import { type List, useApi, useList } from "@/api/hooks.ts";
import { useMay } from "@/api/me.ts";

const limit = 20;

interface Needs {
  mine: List<Need>;
  others: List<Need>;
  claims: MailClaim[];
  /** How many wait, as `7` or `40+`. Empty if none do, and undefined until that is known. */
  waiting: string | undefined;
}

/** Two lists, so that a Team's backlog cannot push a person's own off the first page. */
export function useNeeds(): Needs {
  const mine = useList("listNeeds", { query: { mine: true, limit } });
  const others = useList("listNeeds", { query: { mine: false, limit } });
  const claims = useApi("listMailClaims", {}, { enabled: useMay()("listMailClaims") }).data?.items ?? [];
  const total = mine.data && others.data && mine.data.length + others.data.length + claims.length;
  const waiting = total === undefined ? undefined : `${total || ""}${mine.more || others.more ? "+" : ""}`;
  return { mine, others, claims, waiting };
}
