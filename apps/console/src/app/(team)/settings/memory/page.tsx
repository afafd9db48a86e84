"use client";

import type { Fact } from "@farhand/protocol/api/index";
import { Button, NativeSelect, Textarea } from "@mantine/core";
import { Brain } from "lucide-react";
import type { ReactNode } from "react";
import { api } from "@/api/client.ts";
import { useList } from "@/api/hooks.ts";
import { useMay } from "@/api/me.ts";
import { Action, closeDialog, type Fields, Form, openDialog } from "@/ui/actions.tsx";
import { audienceName } from "@/ui/format.ts";
import { Ref } from "@/ui/links.tsx";
import { ListOf } from "@/ui/loaded.tsx";
import { Empty, Page } from "@/ui/page.tsx";
import { Row } from "@/ui/rows.tsx";
import { When } from "@/ui/time.tsx";

const AUDIENCES = (["team", "me", "public"] as const).map((value) => ({ value, label: audienceName(value) }));

function openFact(fact?: Fact): void {
  async function save(field: Fields): Promise<void> {
    const text = field("text") ?? "";
    const audience = AUDIENCES.find(({ value }) => value === field("audience"))?.value;
    await (fact ? api.editFact({ id: fact.id, body: { text } }) : api.addFact({ body: { text, audience } }));
    closeDialog();
  }
  openDialog(
    fact ? "Edit the fact" : "Remember a fact",
    <Form label="Save" submit={save}>
      <Textarea
        name="text"
        label="Fact"
        minRows={3}
        maxLength={1000}
        defaultValue={fact?.text}
        required
        data-autofocus
      />
      {!fact && <NativeSelect name="audience" label="Who may hear it" data={AUDIENCES} />}
    </Form>,
  );
}

export default function Memory(): ReactNode {
  const writes = useMay()("addFact");
  const empty = (
    <Empty icon={Brain} title="Nothing remembered">
      Tell Farhand “remember that we deploy on Tuesdays” in any channel, or add a fact here.
    </Empty>
  );
  return (
    <Page title="Memory" actions={writes && <Button onClick={() => openFact()}>Add a fact</Button>}>
      <ListOf of={useList("listFacts", {})} label="Facts" empty={empty}>
        {(fact) => (
          <Row
            key={fact.id}
            wrap
            title={fact.text}
            detail={
              <>
                {audienceName(fact.audience)} · {fact.author?.name ?? "Farhand"}{" "}
                {fact.trigger && <Ref id={fact.trigger} />} · <When at={fact.createdAt} />
              </>
            }
          >
            {writes && <Button onClick={() => openFact(fact)}>Edit</Button>}
            {writes && (
              <Action
                run={() => api.deleteFact({ id: fact.id })}
                confirm={{ title: "Forget this fact?", text: fact.text }}
              >
                Forget
              </Action>
            )}
          </Row>
        )}
      </ListOf>
    </Page>
  );
}
