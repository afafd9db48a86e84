import type { ReactNode } from "react";

/** One page is exported, as `_`, and the server answers every id with it. */
export const generateStaticParams = (): { id: string }[] => [{ id: "_" }];

export const AnyId = ({ children }: { children: ReactNode }): ReactNode => children;
