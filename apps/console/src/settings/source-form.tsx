import type { Channel, Source } from "@farhand/protocol/api/index";
import { Input, TextInput } from "@mantine/core";
import { type ReactNode, useState } from "react";
import { api, queries } from "@/api/client.ts";
import { closeDialog, Form } from "@/ui/actions.tsx";
import { Markdown } from "@/ui/markdown.tsx";
import { Notice } from "@/ui/notice.tsx";
import { Optional } from "@/ui/optional.tsx";
import { Copyable } from "@/ui/text.tsx";
import { CreateGitHubApp } from "./github-app.tsx";
import { type Property, Setting } from "./setting.tsx";
import classes from "./source-form.module.css";

interface Schema {
  properties?: Record<string, Property>;
  required?: string[];
}

/** Built from the channel's own schema and guide, so a new channel needs nothing here. */
export function SourceForm({ channel, source }: { channel: Channel; source?: Source }): ReactNode {
  const { properties = {}, required = [] } = channel.form as Schema;
  // Only what was touched is sent; null clears a setting.
  const [settings, setSettings] = useState<Record<string, unknown>>({});
  const [saved, setSaved] = useState(source);
  const [verdict, setVerdict] = useState<string>();

  async function save(name = channel.title): Promise<void> {
    const now = await (saved
      ? api.updateSource({ id: saved.id, body: { name, settings } })
      : api.addSource({ body: { kind: channel.kind, name, settings } }));
    // From here on this form edits that Source, so that a second try does not add another.
    setSaved(now);
    const check = await api.checkSource({ id: now.id });
    // The Source's row shows its latest test, wherever that was made.
    queries.setQueryData(["checkSource", { id: now.id }], check);
    if (!check.ok) throw new Error(`It is saved, but the test failed. ${check.message}`);
    setVerdict(check.message);
  }

  const hook = saved && channel.guide.includes(channel.hookUrl) && (
    <Input.Wrapper label="Webhook address, if the service asks for one" labelElement="div">
      <Copyable what="address">{saved.hookUrl}</Copyable>
    </Input.Wrapper>
  );
  if (verdict !== undefined) {
    return (
      <Form label="Done" submit={async () => closeDialog()}>
        <Notice tone="good">{verdict}</Notice>
        {hook}
      </Form>
    );
  }

  const all = Object.entries(properties);
  const fieldsIn = (group?: string): ReactNode =>
    all
      .filter(([, property]) => property.group === group)
      .map(([name, property]) => (
        <Setting
          key={name}
          name={name}
          property={{ title: name, ...property }}
          initial={source?.settings[name] ?? property.default}
          changed={settings[name]}
          stored={Boolean(source?.secrets.includes(name))}
          required={required.includes(name) && property.default === undefined}
          set={(value) => setSettings((before) => ({ ...before, [name]: value }))}
        />
      ));
  return (
    <div className={classes.columns}>
      <Markdown>{channel.guide}</Markdown>
      <div>
        {channel.kind === "github" && !saved && <CreateGitHubApp />}
        <Form label="Save and test" submit={(field) => save(field("name"))}>
          <TextInput name="name" label="Name" defaultValue={source?.name ?? channel.title} required />
          {fieldsIn()}
          <div className="optional">
            {[...new Set(all.flatMap(([, { group }]) => group ?? []))].map((group) => (
              <Optional key={group} title={group}>
                {fieldsIn(group)}
              </Optional>
            ))}
          </div>
          {hook}
        </Form>
      </div>
    </div>
  );
}
