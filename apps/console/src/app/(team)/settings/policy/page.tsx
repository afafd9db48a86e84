"use client";

import type { Policy } from "@farhand/protocol";
import type { PolicyVersion } from "@farhand/protocol/api/index";
import { Button, Flex, TextInput } from "@mantine/core";
import { useWindowEvent } from "@mantine/hooks";
import { type ReactNode, useEffect, useState } from "react";
import { api } from "@/api/client.ts";
import { useApi } from "@/api/hooks.ts";
import { useMay } from "@/api/me.ts";
import { History } from "@/settings/policy/history.tsx";
import { Gate, Limits, Prompts } from "@/settings/policy/parts.tsx";
import { PolicyDiff, textOf } from "@/settings/policy/policy-diff.tsx";
import { Rules } from "@/settings/policy/rules.tsx";
import { closeDialog, Form, openDialog } from "@/ui/actions.tsx";
import { useTabs } from "@/ui/address.ts";
import { Loaded } from "@/ui/loaded.tsx";
import { Notice } from "@/ui/notice.tsx";
import { Column, Page, Tabs } from "@/ui/page.tsx";
import { Tone } from "@/ui/status.tsx";

const PARTS = { rules: Rules, gate: Gate, prompts: Prompts, limits: Limits };

interface Draft {
  base: PolicyVersion;
  policy: Policy;
}

/** Outlives a visit to another page. */
let kept: Draft | undefined;

export default function PolicyPage(): ReactNode {
  const writes = useMay()("savePolicy");
  const query = useApi("getPolicy", {});
  const [tab, tabs] = useTabs("tab", {
    rules: "Rules",
    gate: "Gate",
    prompts: "Prompts",
    limits: "Limits",
    history: "History",
  });
  const [edited, setDraft] = useState(kept);
  const [discards, setDiscards] = useState(0);
  const draft = edited && textOf(edited.policy) !== textOf(edited.base.policy) ? edited : undefined;
  useEffect(() => {
    kept = draft;
  }, [draft]);
  useWindowEvent("beforeunload", (event) => draft && event.preventDefault());

  function discard(): void {
    setDraft(undefined);
    setDiscards(discards + 1);
  }

  function review({ base, policy }: Draft): void {
    async function save(note?: string): Promise<void> {
      await api.savePolicy({ body: { policy, note, basedOn: base.version } });
      await query.refetch();
      discard();
      closeDialog();
    }
    openDialog(
      "Save a new version",
      <Form label="Save" done="The new Policy is in force." submit={(field) => save(field("note"))}>
        <PolicyDiff from={base.policy} to={policy} />
        <TextInput name="note" label="Why" maxLength={300} data-autofocus />
      </Form>,
      "xl",
    );
  }

  const actions = draft ? (
    <>
      <Button onClick={discard}>Discard</Button>
      <Button variant="filled" onClick={() => review(draft)}>
        Review and save
      </Button>
    </>
  ) : (
    query.data && <Tone tone="quiet">Version {query.data.version}</Tone>
  );
  return (
    <Page title="Policy" actions={actions} toolbar={<Tabs label="Policy" tabs={tabs} />}>
      <Loaded of={query}>
        {(current) => {
          const base = draft?.base ?? current;
          const policy = edited?.base.version === base.version ? edited.policy : base.policy;
          const Part = tab !== "history" && PARTS[tab];
          return (
            <Column>
              {base.version !== current.version && (
                <Notice tone="warn">{`Version ${current.version} was saved while you edited. Discard your changes and make them again.`}</Notice>
              )}
              {Part ? (
                <Flex
                  component="fieldset"
                  direction="column"
                  key={`${base.version} ${discards}`}
                  disabled={!writes}
                  gap={32}
                  m={0}
                  p={0}
                  bd={0}
                  miw={0}
                >
                  <Part policy={policy} change={(changes) => setDraft({ base, policy: { ...policy, ...changes } })} />
                </Flex>
              ) : (
                <History current={current} />
              )}
            </Column>
          );
        }}
      </Loaded>
    </Page>
  );
}
