import type { Page, TranscriptEntry } from "@farhand/protocol/api/index";
import { useMutation, useQuery } from "@tanstack/react-query";
import { api, queries } from "@/api/client.ts";
import { complain, type List } from "@/api/hooks.ts";

/** Thirty steps: a screenful. */
const limit = 60;

/** Oldest first. The log only grows, so a change fetches what is new and nothing else. */
export function useTranscript(id: string): List<TranscriptEntry> {
  const queryKey = ["getTranscript", { id }];
  const held = (): Page<TranscriptEntry> | undefined => queries.getQueryData(queryKey);
  const log = useQuery({
    queryKey,
    structuralSharing: false,
    async queryFn() {
      const page = await api.getTranscript({ id, query: { limit, after: held()?.items.at(-1)?.position } });
      const before = held();
      const added = page.items.toReversed();
      // With more than a page missed there would be a gap, so start again from the end.
      return before && !page.next ? { ...before, items: [...before.items, ...added] } : { ...page, items: added };
    },
  });
  const earlier = useMutation({
    async mutationFn(cursor: string) {
      const page = await api.getTranscript({ id, query: { limit: 200, cursor } });
      const now = held();
      if (now?.next === cursor)
        queries.setQueryData(queryKey, { ...page, items: [...page.items.toReversed(), ...now.items] });
    },
    onError: complain,
  });
  const next = log.data?.next;
  return {
    data: log.data?.items,
    error: log.error,
    refetch: log.refetch,
    more: next ? () => earlier.mutate(next) : undefined,
    loadingMore: earlier.isPending,
  };
}
