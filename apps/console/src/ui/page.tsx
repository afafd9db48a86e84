import { EmptyState, Group, Stack, Text, Title } from "@mantine/core";
import { useDocumentTitle } from "@mantine/hooks";
import type { LucideIcon } from "lucide-react";
import { createContext, type ReactNode, use } from "react";
import { visible } from "./format.ts";
import { Link } from "./links.tsx";
import classes from "./page.module.css";

/** How much needs a person, for the browser's tab to show on every page. */
export const Waiting = createContext<string | undefined>(undefined);

interface PageProps {
  title: string;
  /** Before the title. */
  lead?: ReactNode;
  actions?: ReactNode;
  /** A second bar, for tabs and filters. */
  toolbar?: ReactNode;
  children: ReactNode;
}

export function Page({ title, lead, actions, toolbar, children }: PageProps): ReactNode {
  const waiting = use(Waiting);
  useDocumentTitle(`${waiting ? `(${waiting}) ` : ""}${visible(title)} · Farhand`);
  return (
    <div className={classes.page}>
      <div className={classes.header}>
        <div className={classes.bar}>
          {lead}
          <h1 title={visible(title)}>{visible(title)}</h1>
          {actions}
        </div>
        {toolbar && <div className={classes.bar}>{toolbar}</div>}
      </div>
      {children}
    </div>
  );
}

/** A width that reads well, for forms and prose. */
export function Column({ children }: { children: ReactNode }): ReactNode {
  return <div className={classes.column}>{children}</div>;
}

interface SectionProps {
  title: string;
  hint?: ReactNode;
  actions?: ReactNode;
  children?: ReactNode;
}

export function Section({ title, hint, actions, children }: SectionProps): ReactNode {
  return (
    <Stack component="section" aria-label={title} gap="sm">
      <Group justify="space-between" align="end" gap="xs">
        <Stack gap={2} flex="1 1 10rem">
          <Title order={2}>{title}</Title>
          {hint && <Text c="dimmed">{hint}</Text>}
        </Stack>
        {actions}
      </Group>
      {children}
    </Stack>
  );
}

export interface Tab {
  label: string;
  href: string;
  current: boolean;
  /** Takes the place of following the link, since only the query changes. */
  open(): void;
}

export function Tabs({ label, tabs }: { label: string; tabs: Tab[] }): ReactNode {
  return (
    <nav aria-label={label} className={classes.tabs}>
      {tabs.map(({ label, href, current, open }) => (
        <Link
          key={href}
          href={href}
          aria-current={current ? "page" : undefined}
          onNavigate={(event) => {
            event.preventDefault();
            open();
          }}
        >
          {label}
        </Link>
      ))}
    </nav>
  );
}

/** Names and values. One with no value is left out. */
export function Facts({ of }: { of: Record<string, ReactNode> }): ReactNode {
  return (
    <dl className={classes.facts}>
      {Object.entries(of)
        .filter(([, value]) => value)
        .flatMap(([name, value]) => [<dt key={name}>{name}</dt>, <dd key={`${name}:`}>{value}</dd>])}
    </dl>
  );
}

interface EmptyProps {
  icon: LucideIcon;
  title: string;
  action?: ReactNode;
  children?: ReactNode;
}

export function Empty({ icon: Icon, title, action, children }: EmptyProps): ReactNode {
  return (
    <EmptyState
      size="sm"
      py={64}
      px="md"
      icon={<Icon strokeWidth={1.5} style={{ width: 28, height: 28 }} />}
      title={title}
      description={children}
    >
      {action}
    </EmptyState>
  );
}
