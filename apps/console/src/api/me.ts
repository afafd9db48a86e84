import { type Me, type Named, type RouteName, routes } from "@farhand/protocol/api/index";
import { atLeast, Role } from "@farhand/protocol/words";
import { createContext, use } from "react";

export const MeContext = createContext<Me | undefined>(undefined);

export function useMe(): Me {
  const me = use(MeContext);
  if (!me) throw new Error("This page must be inside the Shell.");
  return me;
}

/** Whether to offer something, by the same table from which the server decides whether to allow it. */
export function useMay(): (route: RouteName) => boolean {
  const { role } = useMe().member;
  return (route) => {
    const needed = routes[route].role;
    return needed === "anyone" || atLeast(Role, role, needed);
  };
}

/** Whether to offer a change to a machine or a schedule, which its owner or an admin may make. */
export function useMayChange(): (owner: Named) => boolean {
  const { id, role } = useMe().member;
  return (owner) => owner.id === id || atLeast(Role, role, "admin");
}
