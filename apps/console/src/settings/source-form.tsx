import type { Channel, Source } from "@farhand/protocol/api/index";
import { Checkbox, Input, NativeSelect, NumberInput, SimpleGrid, TagsInput, Textarea, TextInput } from "@mantine/core";
import { type ReactNode, useState } from "react";
import { api } from "@/api/client.ts";
import { closeDialog, Form } from "@/ui/actions.tsx";
import { sentence } from "@/ui/format.ts";
import { Markdown } from "@/ui/markdown.tsx";
import { Notice } from "@/ui/notice.tsx";
import { Copyable } from "@/ui/text.tsx";
import { CreateGitHubApp } from "./github-app.tsx";

/** The part of JSON Schema that a channel's flat settings use. */
interface Property {
  type?: string;
  title?: string;
  description?: string;
  default?: unknown;
  enum?: string[];
  secret?: boolean;
}

interface Schema {
  properties?: Record<string, Property>;
  required?: string[];
}

/** Built from the channel's own schema and guide, so a new channel needs nothing here. */
export function SourceForm({ channel, source }: { channel: Channel; source?: Source }): ReactNode {
  const { properties = {}, required = [] } = channel.form as Schema;
  // Only what was touched is sent; null clears a setting.
  const [changes, setChanges] = useState<Record<string, unknown>>({});
  const [saved, setSaved] = useState(source);
  const [verdict, setVerdict] = useState<string>();

  async function save(name = channel.title): Promise<void> {
    const given = Object.fromEntries(Object.entries(changes).filter(([, value]) => value !== null));
    const now = saved
      ? await api.updateSource({ id: saved.id, body: { name, settings: changes } })
      : await api.addSource({ body: { kind: channel.kind, name, settings: given } });
    // From here on this form edits that Source, so that a second try does not add another.
    setSaved(now);
    const { ok, message } = await api.checkSource({ id: now.id });
    if (!ok) throw new Error(`It is saved, but the test failed. ${message}`);
    setVerdict(message);
  }

  if (verdict !== undefined && saved) {
    return (
      <Form label="Done" submit={async () => closeDialog()}>
        <Notice tone="good">{verdict}</Notice>
        <Hook source={saved} />
      </Form>
    );
  }
  return (
    <SimpleGrid cols={{ base: 1, sm: 2 }} spacing="xl">
      <Markdown>{channel.guide}</Markdown>
      <div>
        {channel.kind === "github" && !saved && <CreateGitHubApp />}
        <Form label="Save and test" submit={(field) => save(field("name"))}>
          <TextInput name="name" label="Name" defaultValue={source?.name ?? channel.title} required data-autofocus />
          {Object.entries(properties).map(([name, property]) => (
            <Setting
              key={name}
              property={{ title: sentence(name), ...property }}
              initial={source?.settings[name] ?? property.default}
              stored={Boolean(saved?.secrets.includes(name))}
              required={required.includes(name) && property.default === undefined}
              set={(value) => setChanges((all) => ({ ...all, [name]: value }))}
            />
          ))}
          {saved && <Hook source={saved} />}
        </Form>
      </div>
    </SimpleGrid>
  );
}

function Hook({ source }: { source: Source }): ReactNode {
  return (
    <Input.Wrapper label="Webhook address, if the service asks for one" labelElement="div">
      <Copyable what="address">{source.hookUrl}</Copyable>
    </Input.Wrapper>
  );
}

interface SettingProps {
  property: Property;
  initial: unknown;
  /** A secret that the server holds. */
  stored: boolean;
  required: boolean;
  /** Undefined keeps what the server has. */
  set(value: unknown): void;
}

function Setting({ property, initial, stored, required, set }: SettingProps): ReactNode {
  const about = { label: property.title, description: property.description };
  const field = { ...about, required: required && !stored };
  if (property.secret) {
    return (
      <>
        {/* Not a password field, which would drop the line breaks of a pasted private key. */}
        <Textarea
          {...field}
          maxRows={3}
          placeholder={stored ? "Saved. Type to replace it." : undefined}
          autoComplete="off"
          spellCheck={false}
          classNames={{ input: "masked" }}
          onChange={(event) => set(event.currentTarget.value || undefined)}
        />
        {stored && !required && (
          <Checkbox
            label={`Forget the saved ${property.title}`}
            onChange={(event) => set(event.currentTarget.checked ? null : undefined)}
          />
        )}
      </>
    );
  }
  if (property.enum) {
    const data = property.default === undefined ? ["", ...property.enum] : property.enum;
    return (
      <NativeSelect
        {...field}
        data={data}
        defaultValue={String(initial ?? "")}
        onChange={(event) => set(event.currentTarget.value || null)}
      />
    );
  }
  switch (property.type) {
    case "boolean":
      return (
        <Checkbox {...about} defaultChecked={initial === true} onChange={(event) => set(event.currentTarget.checked)} />
      );
    case "integer":
    case "number":
      return (
        <NumberInput
          {...field}
          defaultValue={initial as number | undefined}
          onChange={(value) => set(value === "" ? null : Number(value))}
        />
      );
    case "array":
      return <TagsInput {...about} defaultValue={initial as string[] | undefined} onChange={set} />;
    default:
      return (
        <TextInput
          {...field}
          defaultValue={String(initial ?? "")}
          onChange={(event) => set(event.currentTarget.value || null)}
        />
      );
  }
}
