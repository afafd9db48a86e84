"use client";

import { ApiError } from "@farhand/protocol/api/index";
import { ActionIcon, Drawer, Text } from "@mantine/core";
import { ModalsProvider } from "@mantine/modals";
import { spotlight } from "@mantine/spotlight";
import { Menu, Search } from "lucide-react";
import { usePathname } from "next/navigation";
import { type ReactNode, useEffect, useState } from "react";
import { api, pinTeam } from "@/api/client.ts";
import { useApi } from "@/api/hooks.ts";
import { useLive } from "@/api/live.ts";
import { MeContext, useMe } from "@/api/me.ts";
import { useNeeds } from "@/needs/use-needs.ts";
import { Loaded } from "@/ui/loaded.tsx";
import { Notice } from "@/ui/notice.tsx";
import { Waiting } from "@/ui/page.tsx";
import { browserZone } from "@/ui/time.tsx";
import { Navigation } from "./navigation.tsx";
import { Palette } from "./palette.tsx";
import classes from "./shell.module.css";
import { useShortcuts } from "./shortcuts.tsx";

/** Everything that needs a signed-in Member is inside this. */
export function Shell({ children }: { children: ReactNode }): ReactNode {
  // Opened before the page asks for anything, so that its first answers need not be read twice.
  const lost = useLive();
  const me = useApi("getMe", {});
  const status = me.error instanceof ApiError ? me.error.status : undefined;
  const team = me.data?.team.id;
  useEffect(() => {
    if (team) pinTeam(team);
    // Another tab moved this browser to another Team, where this page's ids mean something else.
    if (team && status === 409) location.assign("/");
  }, [team, status]);
  if (status === 401) return null;
  return (
    <Loaded of={me}>
      {(me) => (
        <MeContext value={me}>
          <ModalsProvider>
            <Frame lost={lost}>{children}</Frame>
          </ModalsProvider>
        </MeContext>
      )}
    </Loaded>
  );
}

function Frame({ lost, children }: { lost: boolean; children: ReactNode }): ReactNode {
  const { team, member } = useMe();
  const [menu, setMenu] = useState(false);
  const { waiting } = useNeeds();
  useShortcuts();
  useEffect(() => {
    // "Remind me at nine" needs one. If this fails, the next visit tries again.
    if (!member.timeZone) api.updateMe({ body: { timeZone: browserZone() } }).catch(() => {});
  }, [member.timeZone]);
  return (
    <div className={classes.shell}>
      <a className={classes.skip} href="#main">
        Skip to the page
      </a>
      <div className={classes.side}>
        <Navigation />
      </div>
      <header className={classes.top}>
        <ActionIcon size="lg" aria-label="Menu" onClick={() => setMenu(true)}>
          <Menu />
        </ActionIcon>
        <Text fw={600} flex={1} truncate>
          {team.name}
        </Text>
        <ActionIcon size="lg" aria-label="Search" onClick={spotlight.open}>
          <Search />
        </ActionIcon>
      </header>
      <Drawer
        opened={menu}
        onClose={() => setMenu(false)}
        size={260}
        padding={0}
        withCloseButton={false}
        attributes={{ content: { "aria-label": "Menu" } }}
      >
        <Navigation onLeave={() => setMenu(false)} />
      </Drawer>
      {/* All ids share one page, whose state must not pass from one to the next. */}
      <main key={usePathname()} id="main" tabIndex={-1} className={classes.main}>
        <Waiting value={waiting}>{children}</Waiting>
      </main>
      {lost && (
        <div className={classes.lost}>
          <Notice tone="warn">Reconnecting. This page will catch up by itself.</Notice>
        </div>
      )}
      <Palette />
    </div>
  );
}
