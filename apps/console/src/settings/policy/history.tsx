import type { PolicyVersion } from "@farhand/protocol/api/index";
import { Button, Text } from "@mantine/core";
import type { ReactNode } from "react";
import { api } from "@/api/client.ts";
import { useApi, useList } from "@/api/hooks.ts";
import { useMay } from "@/api/me.ts";
import { closeDialog, Form, openDialog } from "@/ui/actions.tsx";
import { ListOf, Loaded } from "@/ui/loaded.tsx";
import { Section } from "@/ui/page.tsx";
import { Cell, Row } from "@/ui/rows.tsx";
import { When } from "@/ui/time.tsx";
import { PolicyDiff } from "./policy-diff.tsx";

export function History({ current }: { current: PolicyVersion }): ReactNode {
  const may = useMay();
  function rollBack({ version, policy }: PolicyVersion): void {
    openDialog(
      `Roll back to version ${version}`,
      <Form
        label="Roll back"
        done={`Version ${version} is in force again.`}
        submit={() => api.rollBackPolicy({ body: { version } }).then(closeDialog)}
      >
        <Text>This saves a new version, with these changes:</Text>
        <PolicyDiff from={current.policy} to={policy} />
      </Form>,
      "xl",
    );
  }
  return (
    <Section title="History" hint="Every change is a version, and each Mandate names the version that allowed it.">
      <ListOf of={useList("listPolicies", { query: { limit: 20 } })} label="Versions" boxed empty={null}>
        {(entry) => (
          <Row
            key={entry.version}
            title={entry.note || "No note"}
            lead={<Cell minWidth={32}>v{entry.version}</Cell>}
            detail={
              <>
                {entry.author?.name ?? "Farhand"} · <When at={entry.createdAt} />
                {entry.version === current.version && " · in force"}
              </>
            }
          >
            {entry.version < current.version && may("rollBackPolicy") && (
              <Button onClick={() => rollBack(entry)}>Roll back</Button>
            )}
            <Button onClick={() => openDialog(`Version ${entry.version}`, <Changes entry={entry} />, "xl")}>
              Changes
            </Button>
          </Row>
        )}
      </ListOf>
    </Section>
  );
}

function Changes({ entry }: { entry: PolicyVersion }): ReactNode {
  const before = useApi("listPolicies", { query: { cursor: String(entry.version), limit: 1 } });
  return <Loaded of={before}>{({ items }) => <PolicyDiff from={items[0]?.policy} to={entry.policy} />}</Loaded>;
}
