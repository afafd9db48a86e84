import { Policy, Rule } from "@farhand/protocol/policy";
import { Button, Checkbox, NativeSelect, Radio, Stack, TagsInput, Textarea, TextInput } from "@mantine/core";
import { CircleCheck, CircleMinus } from "lucide-react";
import type { ReactNode } from "react";
import { api } from "@/api/client.ts";
import { useAction } from "@/api/hooks.ts";
import { closeDialog, type Fields, Form, fieldsOf, openDialog } from "@/ui/actions.tsx";
import { gist, visible } from "@/ui/format.ts";
import { To } from "@/ui/links.tsx";
import { Notice } from "@/ui/notice.tsx";
import { Section } from "@/ui/page.tsx";
import { Cell, Row, Rows } from "@/ui/rows.tsx";
import { StatusIcon, Tone } from "@/ui/status.tsx";
import { type PartProps, SCOPES } from "./parts.tsx";

const MODES = [
  ["off", "Off", "Rules are not consulted."],
  ["observe", "Observe", "What a rule would have taken on is listed under Events. Only rules that you turn on act."],
  ["auto", "Act", "Every rule opens Tickets by itself."],
] as const;

export function Rules({ policy, change }: PartProps): ReactNode {
  const { rules, mode, gate } = policy;
  const deaf = gate.default !== "candidate" && !Object.values(gate.places).includes("candidate");
  function edit(old?: Rule): void {
    function save(rule: Rule): void {
      if (rules.some((other) => other !== old && other.name === rule.name))
        throw new Error("Another rule has that name.");
      change({ rules: old ? rules.map((other) => (other === old ? rule : other)) : [...rules, rule] });
      closeDialog();
    }
    openDialog(old ? "Edit the rule" : "New rule", <RuleForm rule={old} save={save} />, "lg");
  }
  return (
    <>
      <Section
        title="Rules"
        hint="What Farhand takes on without being asked."
        actions={<Button onClick={() => edit()}>New rule</Button>}
      >
        {rules.length === 0 ? (
          <Tone tone="quiet">None. Farhand acts only when a Member asks.</Tone>
        ) : (
          <Rows label="Rules" boxed>
            {rules.map((rule) => (
              <Row key={rule.name} title={rule.name} detail={visible(rule.when)}>
                <Cell>
                  {mode === "off" ? "off" : mode === "auto" || rule.auto ? "acts" : "observes"} · {rule.scope}
                  {rule.silent && " · silent"}
                </Cell>
                <Button onClick={() => edit(rule)}>Edit</Button>
                <Button onClick={() => change({ rules: rules.filter((other) => other !== rule) })}>Delete</Button>
              </Row>
            ))}
          </Rows>
        )}
        {rules.length > 0 && deaf && (
          <Notice tone="warn">
            No event reaches these rules until <To href="/settings/policy?tab=gate">the Gate</To> lets some place's
            events through.
          </Notice>
        )}
      </Section>
      <Section title="Mode" hint="A Member's own request works in all three.">
        <Radio.Group
          aria-label="Mode"
          value={mode}
          onChange={(value) => change({ mode: Policy.shape.mode.parse(value) })}
        >
          <Stack gap="xs">
            {MODES.map(([value, label, description]) => (
              <Radio key={value} value={value} label={label} description={description} />
            ))}
          </Stack>
        </Radio.Group>
      </Section>
    </>
  );
}

function ruleOf(field: Fields): Rule {
  const { data, error } = Rule.safeParse({
    name: field("name"),
    when: field("when"),
    brief: field("brief"),
    scope: field("scope"),
    repositories: field("repositories")?.split(","),
    silent: Boolean(field("silent")),
    auto: Boolean(field("auto")),
  });
  if (error) throw new Error(error.issues.map(({ path, message }) => `${path.join(".")}: ${message}`).join("\n"));
  return data;
}

function RuleForm({ rule, save }: { rule: Rule | undefined; save(rule: Rule): void }): ReactNode {
  const trial = useAction((field: Fields) => api.tryRule({ body: { rule: ruleOf(field) } }));
  const results = trial.data?.results;
  return (
    <Form
      label="Done"
      submit={async (field) => save(ruleOf(field))}
      also={
        <Button
          loading={trial.isPending}
          onClick={({ currentTarget: { form } }) => form?.reportValidity() && trial.mutate(fieldsOf(form))}
        >
          Try on recent events
        </Button>
      }
    >
      <TextInput name="name" label="Name" maxLength={60} defaultValue={rule?.name} required data-autofocus />
      <Textarea
        name="when"
        label="When"
        placeholder="Someone reports a bug, with steps to reproduce it."
        minRows={2}
        defaultValue={rule?.when}
        required
      />
      <Textarea
        name="brief"
        label="What to do"
        placeholder="Reproduce it. If the fix is small, propose it."
        minRows={2}
        defaultValue={rule?.brief}
        required
      />
      <NativeSelect name="scope" label="Scope" data={SCOPES.slice(0, -1)} defaultValue={rule?.scope ?? "propose"} />
      <TagsInput
        name="repositories"
        label="Repositories"
        description="Empty: the event's own."
        defaultValue={rule?.repositories}
      />
      <Checkbox name="silent" label="Speak only with something confirmed" defaultChecked={rule?.silent} />
      <Checkbox name="auto" label="Act even while the Policy only observes" defaultChecked={rule?.auto} />
      {results?.length === 0 && <Notice tone="busy">There are no recent events to try it on.</Notice>}
      {results && results.length > 0 && (
        <Rows label="Trial" boxed>
          {results.map(({ trigger, matched }) => (
            <Row
              key={trigger.id}
              title={gist(trigger.text)}
              detail={visible(`${trigger.from} · ${trigger.where.label}`)}
              lead={
                <StatusIcon
                  look={
                    matched
                      ? { icon: CircleCheck, tone: "good", label: "Matches" }
                      : { icon: CircleMinus, tone: "quiet", label: "No match" }
                  }
                />
              }
            />
          ))}
        </Rows>
      )}
    </Form>
  );
}
