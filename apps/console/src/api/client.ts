import { ApiError, createClient } from "@farhand/protocol/api/index";
import { MutationCache, QueryCache, QueryClient } from "@tanstack/react-query";

let team: string | undefined;

/** Ties this tab to the first Team that it saw, so that it cannot write to one chosen later in another tab. */
export function pinTeam(id: string): void {
  team ??= id;
}

export const api = createClient({ team: () => team });

export const isRefusal = (error: unknown): boolean => error instanceof ApiError && error.status < 500;

export function explain(error: Error): string {
  // `fetch` has no other way to say that the network failed.
  if (error instanceof TypeError) return "The server cannot be reached. Check that it is running, and try again.";
  return error.message;
}

export function toSignIn(): void {
  if (location.pathname === "/sign-in") return;
  const next = location.pathname + location.search;
  location.replace(next === "/" ? "/sign-in" : `/sign-in?${new URLSearchParams({ next })}`);
}

function onError(error: Error): void {
  if (error instanceof ApiError && error.status === 401) toSignIn();
}

export const queries = new QueryClient({
  queryCache: new QueryCache({ onError }),
  mutationCache: new MutationCache({ onError }),
  defaultOptions: {
    // The server may be on this machine, so the browser being offline says nothing.
    queries: { networkMode: "always", retry: (failures, error) => failures < 1 && !isRefusal(error) },
    mutations: { networkMode: "always" },
  },
});
