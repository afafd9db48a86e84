import type { Need } from "@farhand/protocol/api/index";
import type { MailClaim } from "@farhand/protocol/api/mail";
import { type List, useApi, useList } from "@/api/hooks.ts";
import { useMay } from "@/api/me.ts";

export function useNeeds(): { needs: List<Need>; claims: MailClaim[]; total: number } {
  const needs = useList("listNeeds", {});
  const claims = useApi("listMailClaims", {}, { enabled: useMay()("listMailClaims") }).data?.items ?? [];
  return { needs, claims, total: (needs.data?.length ?? 0) + claims.length };
}
