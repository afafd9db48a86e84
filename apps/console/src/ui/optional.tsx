import { Stack } from "@mantine/core";
import type { ReactNode } from "react";

/** Fields that most people can skip. They are part of their form even while closed. */
export function Optional({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <details>
      <summary style={{ paddingBlock: 4, cursor: "pointer", fontWeight: 500 }}>{title}</summary>
      <Stack gap="sm" pt={4} pb="md">
        {children}
      </Stack>
    </details>
  );
}
