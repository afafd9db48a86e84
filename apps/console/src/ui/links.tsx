import { Anchor } from "@mantine/core";
import NextLink from "next/link";
import { useRouter } from "next/navigation";
import type { ComponentProps, ReactNode } from "react";
import { safeUrl } from "./format.ts";

/** Fetches its page when it is pointed at. Next's default, every link in view, would slow each page's own opening. */
export function Link(props: ComponentProps<typeof NextLink> & { href: string }): ReactNode {
  const router = useRouter();
  const fetchAhead = props.onNavigate ? undefined : () => router.prefetch(props.href);
  return <NextLink prefetch={false} onPointerEnter={fetchAhead} onFocus={fetchAhead} {...props} />;
}

export function To({ href, children }: { href: string; children: ReactNode }): ReactNode {
  return (
    <Anchor component={Link} href={href}>
      {children}
    </Anchor>
  );
}

export function External({ href, children }: { href?: string | null; children: ReactNode }): ReactNode {
  const url = safeUrl(href);
  if (!url) return children;
  return (
    <Anchor href={url} title={url} target="_blank" rel="noreferrer">
      {children}
    </Anchor>
  );
}

const PAGES: Record<string, string> = { T: "tickets", H: "threads", E: "events" };

/** The page of a Ticket, Thread or Trigger. */
export function pageOf(id: string): string | undefined {
  const page = /^[A-Z]\d+$/.test(id) && PAGES[id.charAt(0)];
  return page ? `/${page}/${id}` : undefined;
}

export function Ref({ id }: { id: string }): ReactNode {
  const page = pageOf(id);
  return page ? <To href={page}>{id}</To> : id;
}
