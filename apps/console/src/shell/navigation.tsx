import { Menu, UnstyledButton, useMantineColorScheme } from "@mantine/core";
import { spotlight } from "@mantine/spotlight";
import { Check, ChevronsUpDown, Keyboard, Rocket, Search, SquarePen } from "lucide-react";
import { usePathname } from "next/navigation";
import type { ReactNode } from "react";
import { api } from "@/api/client.ts";
import { useAction, useApi } from "@/api/hooks.ts";
import { useMay, useMe } from "@/api/me.ts";
import { useNeeds } from "@/needs/use-needs.ts";
import { openNewRequest } from "@/threads/new-request.tsx";
import { Link } from "@/ui/links.tsx";
import { Logo } from "@/ui/logo.tsx";
import { type Place, SETTINGS, WORK } from "./places.ts";
import classes from "./shell.module.css";
import { openShortcuts } from "./shortcuts.tsx";

const FIRST_RUN: Place = { label: "Get started", href: "/setup", icon: Rocket, reads: "getSetup" };
const SCHEMES = [
  ["auto", "As the system"],
  ["light", "Light"],
  ["dark", "Dark"],
] as const;

export function Navigation({ onLeave }: { onLeave?(): void }): ReactNode {
  const may = useMay();
  const path = usePathname();
  const { waiting } = useNeeds();
  const setup = useApi("getSetup", {}).data;

  const link = ({ label, href, icon: Icon, reads }: Place): ReactNode =>
    may(reads) && (
      <Link
        key={href}
        href={href}
        onClick={onLeave}
        className={classes.item}
        aria-current={path === href || path.startsWith(`${href}/`) ? "page" : undefined}
      >
        <Icon />
        <span>{label}</span>
        {href === "/" && waiting && <span className={classes.count}>{waiting}</span>}
      </Link>
    );
  const button = (label: string, icon: ReactNode, keys: string, open: () => void): ReactNode => (
    <UnstyledButton
      className={classes.item}
      onClick={() => {
        onLeave?.();
        open();
      }}
    >
      {icon}
      <span>{label}</span>
      <kbd aria-hidden>{keys}</kbd>
    </UnstyledButton>
  );

  return (
    <nav aria-label="Main" className={classes.nav}>
      <TeamMenu />
      {may("postMessage") && button("New request", <SquarePen />, "C", openNewRequest)}
      {button("Search", <Search />, "/", spotlight.open)}
      <div className={classes.heading}>Work</div>
      {setup && !(setup.model && setup.share && setup.ticket) && link(FIRST_RUN)}
      {WORK.map(link)}
      <div className={classes.heading}>Settings</div>
      {SETTINGS.map(link)}
    </nav>
  );
}

function TeamMenu(): ReactNode {
  const { team, teams, member } = useMe();
  const { colorScheme, setColorScheme } = useMantineColorScheme();
  const switchTo = useAction((id: string) => api.switchTeam({ id }).then(() => location.assign("/")));
  const signOut = useAction(() => api.signOut({ body: {} }).then(() => location.assign("/sign-in")));
  return (
    <Menu position="bottom-start" width={220} shadow="md" withInitialFocusPlaceholder={false}>
      <Menu.Target>
        <UnstyledButton className={classes.item} mb={8} fw={600}>
          <Logo size={20} />
          <span>{team.name}</span>
          <ChevronsUpDown />
        </UnstyledButton>
      </Menu.Target>
      <Menu.Dropdown>
        <Menu.Label>
          {member.name} · {member.role}
        </Menu.Label>
        {teams
          .filter(({ id }) => id !== team.id)
          .map(({ id, name }) => (
            <Menu.Item key={id} onClick={() => switchTo.mutate(id)}>
              Switch to {name}
            </Menu.Item>
          ))}
        <Menu.Item onClick={openShortcuts} rightSection={<Keyboard />}>
          Keyboard shortcuts
        </Menu.Item>
        <Menu.Item onClick={() => signOut.mutate()}>Sign out</Menu.Item>
        <Menu.Divider />
        <Menu.Label>Theme</Menu.Label>
        {SCHEMES.map(([scheme, label]) => (
          <Menu.Item
            key={scheme}
            onClick={() => setColorScheme(scheme)}
            rightSection={scheme === colorScheme && <Check />}
          >
            {label}
          </Menu.Item>
        ))}
      </Menu.Dropdown>
    </Menu>
  );
}
