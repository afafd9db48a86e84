"use client";

import { MantineProvider } from "@mantine/core";
import { Notifications } from "@mantine/notifications";
import { QueryClientProvider } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { queries } from "@/api/client.ts";
import { theme, variables } from "./theme.ts";

export function Providers({ children }: { children: ReactNode }): ReactNode {
  return (
    <QueryClientProvider client={queries}>
      <MantineProvider theme={theme} cssVariablesResolver={variables} defaultColorScheme="auto">
        {children}
        <Notifications position="bottom-right" limit={2} containerWidth={340} />
      </MantineProvider>
    </QueryClientProvider>
  );
}
