"use client";

import type { ReactNode } from "react";
import { api } from "@/api/client.ts";
import { useApi } from "@/api/hooks.ts";
import { ModelForm } from "@/settings/model-form.tsx";
import { Action } from "@/ui/actions.tsx";
import { Loaded } from "@/ui/loaded.tsx";
import { Notice } from "@/ui/notice.tsx";
import { Column, Page, Section } from "@/ui/page.tsx";

const ORIGINS = {
  team: "These are the Team's own settings. Keys are stored encrypted, and never shown again.",
  environment: "These come from the server's environment. Saving gives the Team settings of its own.",
  none: "Farhand needs a model that can call tools.",
};

const RESET = {
  title: "Forget these settings?",
  text: "Their keys are deleted. Farhand then uses the model in the server's environment, if there is one.",
};

export default function Model(): ReactNode {
  return (
    <Page title="Model">
      <Loaded of={useApi("getModel", {})}>
        {(state) => (
          <Column>
            <Section title="The Worker's model" hint={ORIGINS[state.origin]}>
              {state.settings && state.problem && <Notice tone="bad">{state.problem}</Notice>}
              <ModelForm
                key={JSON.stringify(state.settings)}
                state={state}
                also={
                  state.origin === "team" && (
                    <Action ml="auto" run={() => api.resetModel()} confirm={RESET}>
                      Forget
                    </Action>
                  )
                }
              />
            </Section>
          </Column>
        )}
      </Loaded>
    </Page>
  );
}
