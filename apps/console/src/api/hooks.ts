import type { ArgumentsOf, Named, Page, ResponseOf, RouteName, Routes } from "@farhand/protocol/api/index";
import { notifications } from "@mantine/notifications";
import {
  keepPreviousData,
  type UseMutationResult,
  type UseQueryResult,
  useInfiniteQuery,
  useMutation,
  useQuery,
} from "@tanstack/react-query";
import { useEffect } from "react";
import { api, explain } from "./client.ts";
import { refreshAll } from "./refresh.ts";

type Input<Name extends RouteName> = ArgumentsOf<Routes[Name]>;
export type Answer<Name extends RouteName> = ResponseOf<Routes[Name]>;
type ListName = { [Name in RouteName]: Answer<Name> extends Page<unknown> ? Name : never }[RouteName];
export type Item<Name extends RouteName> = Answer<Name> extends Page<infer Each> ? Each : never;

function call<Result>(name: RouteName, input: object): Promise<Result> {
  return (api[name] as (input: object) => Promise<Result>)(input);
}

export function complain(error: Error): void {
  notifications.show({ message: explain(error), color: "red", autoClose: 10_000 });
}

/** Reads a route, and keeps it current. */
export function useApi<Name extends RouteName>(
  name: Name,
  input: Input<Name>,
  options?: { enabled?: boolean; refetchInterval?: number; staleTime?: number },
): UseQueryResult<Answer<Name>> {
  return useQuery({ queryKey: [name, input], queryFn: () => call<Answer<Name>>(name, input), ...options });
}

export interface List<Each> {
  data: Each[] | undefined;
  error: Error | null;
  refetch(): unknown;
  /** Loads the next page, if there is one. */
  more: (() => void) | undefined;
  loadingMore: boolean;
}

/** Reads a list page by page. While a filter changes, the old rows stay. */
export function useList<Name extends ListName>(name: Name, input: Input<Name>): List<Item<Name>> {
  const { query } = input as { query?: object };
  const list = useInfiniteQuery({
    queryKey: [name, input, "pages"],
    queryFn: ({ pageParam: cursor }) => call<Page<Item<Name>>>(name, { ...input, query: { ...query, cursor } }),
    initialPageParam: undefined as string | undefined,
    getNextPageParam: (page) => page.next,
    placeholderData: keepPreviousData,
  });
  return {
    data: list.data?.pages.flatMap((page) => page.items),
    error: list.error,
    refetch: list.refetch,
    more: list.hasNextPage ? () => void list.fetchNextPage({ throwOnError: true }).catch(complain) : undefined,
    loadingMore: list.isFetchingNextPage,
  };
}

const byName = new Intl.Collator(undefined, { numeric: true });

type Roll = "listEndpoints" | "listMembers";

/** The whole of a list that is short by nature, in order of name. */
export function useRoll<Name extends Roll>(name: Name): List<Item<Name>> {
  const list = useList(name, { query: { limit: 200 } } as Input<Name>);
  const pages = list.more && Math.floor((list.data?.length ?? 0) / 200);
  // biome-ignore lint/correctness/useExhaustiveDependencies: once for each page
  useEffect(() => list.more?.(), [pages]);
  return { ...list, data: list.data?.toSorted((a, b) => byName.compare((a as Named).name, (b as Named).name)) };
}

/** The same, as the choices of a menu: empty until they are known. */
export const useAll = <Name extends Roll>(name: Name): Item<Name>[] => useRoll(name).data ?? [];

interface ActionOptions {
  /** Said when it has worked. */
  done?: string;
  /** The caller shows the error itself. */
  inline?: boolean;
}

/** Changes something, then reads again what is on show. */
export function useAction<Result, Argument = void>(
  action: (argument: Argument) => Promise<Result>,
  { done, inline }: ActionOptions = {},
): UseMutationResult<Result, Error, Argument> {
  return useMutation({
    mutationFn: action,
    onSuccess: () => void (done && notifications.show({ message: done, role: "status" })),
    onError: inline ? undefined : complain,
    onSettled: refreshAll,
  });
}
