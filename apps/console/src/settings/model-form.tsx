import type { ModelState } from "@farhand/protocol/api/index";
import type { ModelChoice, ModelPrices, ModelProbe, ModelSettings } from "@farhand/protocol/model-settings";
import { Button, NativeSelect, NumberInput, PasswordInput, SimpleGrid, Stack, TextInput } from "@mantine/core";
import type { ReactNode } from "react";
import { api, explain } from "@/api/client.ts";
import { useAction } from "@/api/hooks.ts";
import { type Fields, Form, fieldsOf } from "@/ui/actions.tsx";
import { count } from "@/ui/format.ts";
import { Notice } from "@/ui/notice.tsx";
import { Optional } from "@/ui/optional.tsx";
import { relabel } from "@/ui/refusals.ts";

const PRICES = { input: "Input", output: "Output", cacheRead: "Cache read", cacheWrite: "Cache write" } as const;
const FORMATS = [
  { value: "", label: "By the address" },
  { value: "chat", label: "Chat Completions" },
  { value: "responses", label: "Responses" },
  { value: "anthropic", label: "Anthropic Messages" },
];

function settingsOf(field: Fields): ModelSettings {
  const number = (name: string): number | undefined => (field(name) ? Number(field(name)) : undefined);
  // Half a price list is sent as it is, for the server to say what it lacks.
  const prices = (prefix: string): ModelPrices | undefined => {
    const given = Object.keys(PRICES).map((name) => [name, number(`${prefix}.${name}`)]);
    return given.some(([, price]) => price !== undefined) ? Object.fromEntries(given) : undefined;
  };
  const choice = (prefix: string): ModelChoice => ({
    format: field(`${prefix}format`) as ModelChoice["format"],
    baseUrl: field(`${prefix}baseUrl`),
    apiKey: field(`${prefix}apiKey`),
    model: field(`${prefix}model`),
    window: number(`${prefix}window`),
    maxOutputTokens: number(`${prefix}maxOutputTokens`),
    prices: prices(`${prefix}prices`),
  });
  const fallback = choice("fallback.");
  return {
    ...choice(""),
    routerModel: field("routerModel"),
    routerPrices: prices("routerPrices"),
    idleSeconds: number("idleSeconds"),
    fallback:
      fallback.model || fallback.baseUrl || fallback.apiKey ? { ...fallback, model: fallback.model ?? "" } : undefined,
  };
}

export function ModelForm({
  state: { settings, hasKey, hasFallbackKey },
  also,
}: {
  state: ModelState;
  also?: ReactNode;
}): ReactNode {
  const test = useAction(
    (form: HTMLFormElement) => api.testModel({ body: { settings: settingsOf(fieldsOf(form)) } }).catch(relabel(form)),
    { inline: true },
  );
  return (
    <Form
      label="Save"
      done="The model is saved."
      submit={(field) => {
        test.reset();
        return api.saveModel({ body: settingsOf(field) });
      }}
      also={
        <>
          <Button loading={test.isPending} onClick={({ currentTarget: { form } }) => form && test.mutate(form)}>
            Test
          </Button>
          {also}
        </>
      }
    >
      <Provider prefix="" choice={settings} hasKey={hasKey} />
      <div>
        <Optional title="Prices and limits">
          <Limits prefix="" choice={settings} />
          <NumberInput
            name="idleSeconds"
            label="Seconds of silence before trying again"
            defaultValue={settings?.idleSeconds}
          />
        </Optional>
        <Optional title="A lighter model for the Router">
          <TextInput
            name="routerModel"
            label="Router's model"
            description="At the same provider. It also assesses events against rules."
            defaultValue={settings?.routerModel}
          />
          <Prices prefix="routerPrices" prices={settings?.routerPrices} />
        </Optional>
        <Optional title="A fallback for outages">
          <Provider prefix="fallback." choice={settings?.fallback} hasKey={hasFallbackKey} />
          <Limits prefix="fallback." choice={settings?.fallback} />
        </Optional>
      </div>
      {test.error && <Notice tone="bad">{explain(test.error)}</Notice>}
      {test.data && <Probe probe={test.data} />}
    </Form>
  );
}

interface ChoiceProps {
  prefix: "" | "fallback.";
  choice: ModelChoice | null | undefined;
}

function Provider({ prefix, choice, hasKey }: ChoiceProps & { hasKey: boolean }): ReactNode {
  return (
    <Stack gap="sm">
      <TextInput
        name={`${prefix}baseUrl`}
        label="Address"
        description={
          prefix ? "Empty: the same provider." : "Any OpenAI-compatible server. Leave it empty for OpenAI or Anthropic."
        }
        placeholder="http://localhost:11434/v1"
        defaultValue={choice?.baseUrl}
      />
      <PasswordInput
        name={`${prefix}apiKey`}
        label="API key"
        description={
          hasKey
            ? "One is saved. It is kept if you leave this empty and the address the same."
            : "A local server needs none."
        }
        autoComplete="new-password"
      />
      <TextInput
        name={`${prefix}model`}
        label="Model"
        description={!prefix && "Leave it empty if the server has only one."}
        defaultValue={choice?.model}
      />
    </Stack>
  );
}

function Limits({ prefix, choice }: ChoiceProps): ReactNode {
  return (
    <>
      <Prices prefix={`${prefix}prices`} prices={choice?.prices} />
      <SimpleGrid cols={{ base: 1, xs: 3 }} spacing="sm">
        <NativeSelect name={`${prefix}format`} label="Format" data={FORMATS} defaultValue={choice?.format} />
        <NumberInput name={`${prefix}window`} label="Window, in tokens" defaultValue={choice?.window} />
        <NumberInput
          name={`${prefix}maxOutputTokens`}
          label="Longest answer, in tokens"
          defaultValue={choice?.maxOutputTokens}
        />
      </SimpleGrid>
    </>
  );
}

function Prices({ prefix, prices }: { prefix: string; prices: ModelPrices | undefined }): ReactNode {
  return (
    <SimpleGrid cols={{ base: 2, xs: 4 }} spacing="sm">
      {Object.entries(PRICES).map(([name, label]) => (
        <NumberInput
          key={name}
          name={`${prefix}.${name}`}
          label={label}
          description="$ per million tokens"
          min={0}
          defaultValue={prices?.[name as keyof ModelPrices]}
        />
      ))}
    </SimpleGrid>
  );
}

function Probe({ probe }: { probe: ModelProbe }): ReactNode {
  if (!probe.ok) return <Notice tone="bad">{probe.error}</Notice>;
  const unpriced = probe.priced ? "" : " Its prices are unknown, so budgets will count tokens.";
  return (
    <Notice tone="good">{`${probe.model} answered in ${Math.round(probe.latencyMs)} ms. Its window is ${count(probe.window)} tokens.${unpriced}`}</Notice>
  );
}
