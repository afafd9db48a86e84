import { Stack, Text } from "@mantine/core";
import { useRouter } from "next/navigation";
import type { ReactNode } from "react";
import { api } from "@/api/client.ts";
import { closeDialog, openDialog } from "@/ui/actions.tsx";
import { Composer, type Draft } from "./composer.tsx";

export const openNewRequest = (): void => openDialog("New request", <NewRequest focus />, "lg");

export function NewRequest({ focus }: { focus?: boolean }): ReactNode {
  const router = useRouter();
  async function send(draft: Draft): Promise<void> {
    const { thread } = await api.postMessage(draft);
    closeDialog();
    router.push(`/threads/${thread}`);
  }
  return (
    <Stack gap="xs">
      <Composer id="new" label="What should Farhand do?" rows={3} focus={focus} send={send} />
      <Text c="dimmed">This starts a Thread that the whole Team can see.</Text>
    </Stack>
  );
}
