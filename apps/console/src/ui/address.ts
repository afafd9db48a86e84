import { usePathname, useSearchParams } from "next/navigation";
import type { Tab } from "./page.tsx";

/** One page is exported for all ids, so the id comes from the address. */
export function usePathId(): string {
  return usePathname().split("/")[2] ?? "";
}

type Changes = Record<string, string | undefined>;

function withQuery(changes: Changes): string {
  const query = new URLSearchParams(location.search);
  for (const [name, value] of Object.entries(changes)) {
    if (value) query.set(name, value);
    else query.delete(name);
  }
  return query.size > 0 ? `${location.pathname}?${query}` : location.pathname;
}

/** Filters live in the address, so that a view can be bookmarked and shared. */
export function useFilters(): [(name: string) => string | undefined, (changes: Changes) => void] {
  const query = useSearchParams();
  return [(name) => query.get(name) || undefined, (changes) => history.replaceState(null, "", withQuery(changes))];
}

/** Tabs that are kept in one query parameter. The first is the default, unless one is named. */
export function useTabs<Key extends string>(
  name: string,
  labels: Record<Key, string>,
  usual?: NoInfer<Key>,
): [Key, Tab[]] {
  const [filter, set] = useFilters();
  const keys = Object.keys(labels) as [Key, ...Key[]];
  const first = usual ?? keys[0];
  const chosen = keys.find((key) => key === filter(name)) ?? first;
  const tabs = keys.map((key) => {
    const change = { [name]: key === first ? undefined : key };
    return { label: labels[key], href: withQuery(change), current: key === chosen, open: () => set(change) };
  });
  return [chosen, tabs];
}
