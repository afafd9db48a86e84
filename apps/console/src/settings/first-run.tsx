import { Group, Paper, Stack, Text, Title } from "@mantine/core";
import { Circle, CircleCheck } from "lucide-react";
import type { ReactNode } from "react";
import { useApi } from "@/api/hooks.ts";
import { useMay } from "@/api/me.ts";
import { AddMachine, ShareHelp } from "@/endpoints/add-machine.tsx";
import { NewRequest } from "@/threads/new-request.tsx";
import { To } from "@/ui/links.tsx";
import { Loaded } from "@/ui/loaded.tsx";
import { Notice } from "@/ui/notice.tsx";
import { Column, Page } from "@/ui/page.tsx";
import { StatusIcon } from "@/ui/status.tsx";
import { ModelForm } from "./model-form.tsx";

/** Each step ticks itself off when the server sees that it is done. */
export function FirstRun(): ReactNode {
  const may = useMay();
  return (
    <Page title="Get started">
      <Loaded of={useApi("getSetup", {})}>
        {(setup) => (
          <Column>
            <Stack gap="xs">
              <Step title="Set the model" done={setup.model && !setup.modelProblem}>
                {setup.model && setup.modelProblem && <Notice tone="bad">{setup.modelProblem}</Notice>}
                {may("saveModel") ? <SetModel /> : <Text>An admin must do this.</Text>}
              </Step>
              {/* A machine's remaining commands stay on show until it has connected and shared something. */}
              <Step title="Add a machine" done={setup.endpoint} stay={!setup.share}>
                {may("createEnrollment") && <AddMachine />}
              </Step>
              <Step title="Share a repository" done={setup.share}>
                <ShareHelp />
              </Step>
              <Step title="Ask for something" done={setup.ticket}>
                {may("postMessage") && <NewRequest />}
              </Step>
              <Step title="Connect GitHub, mail or chat" done={setup.source}>
                <Text>
                  Optional: people can then ask where they already talk.{" "}
                  {may("addSource") && <To href="/settings/channels">Choose a channel</To>}
                </Text>
              </Step>
            </Stack>
          </Column>
        )}
      </Loaded>
    </Page>
  );
}

function SetModel(): ReactNode {
  return <Loaded of={useApi("getModel", {})}>{(state) => <ModelForm state={state} />}</Loaded>;
}

function Step({
  title,
  done,
  stay,
  children,
}: {
  title: string;
  done: boolean;
  stay?: boolean;
  children: ReactNode;
}): ReactNode {
  return (
    <Paper component="section" aria-label={title} px="md" py="sm" radius={8} bd="1px solid var(--line)">
      <Group gap={10}>
        <StatusIcon
          look={
            done ? { icon: CircleCheck, tone: "good", label: "Done" } : { icon: Circle, tone: "quiet", label: "To do" }
          }
        />
        <Title order={2} fz="md">
          {title}
        </Title>
      </Group>
      {(!done || stay) && (
        <Stack gap="sm" pt="xs" pb={4} pl={{ sm: 25 }}>
          {children}
        </Stack>
      )}
    </Paper>
  );
}
