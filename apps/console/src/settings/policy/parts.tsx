import { GateLevel, type Policy } from "@farhand/protocol/policy";
import { ScopeLevel } from "@farhand/protocol/words";
import { Button, Group, NativeSelect, NumberInput, SimpleGrid, TagsInput, Textarea, TextInput } from "@mantine/core";
import type { ReactNode } from "react";
import { fieldsOf } from "@/ui/actions.tsx";
import { Section } from "@/ui/page.tsx";
import { Row, Rows } from "@/ui/rows.tsx";

export interface PartProps {
  policy: Policy;
  change(changes: Partial<Policy>): void;
}

export const SCOPES = [
  { value: "read", label: "Read: look and answer" },
  { value: "triage", label: "Triage: file, label and close issues" },
  { value: "propose", label: "Propose: push and open pull requests" },
  { value: "merge", label: "Merge" },
];

const LEVELS = [
  { value: "explicit", label: "Explicit: Members' requests" },
  { value: "candidate", label: "Candidate: also for the rules" },
  { value: "ignore", label: "Ignore: nothing" },
];

function Level({ label, value, set }: { label: string; value: GateLevel; set(level: GateLevel): void }): ReactNode {
  return (
    <NativeSelect
      w={224}
      aria-label={label}
      data={LEVELS}
      value={value}
      onChange={(event) => set(GateLevel.parse(event.currentTarget.value))}
    />
  );
}

export function Gate({ policy: { gate }, change }: PartProps): ReactNode {
  const set = (changes: Partial<Policy["gate"]>): void => change({ gate: { ...gate, ...changes } });
  const places = Object.entries(gate.places);
  return (
    <>
      <Section
        title="What gets through"
        hint="Decided by code, before any model sees an event. The narrowest place listed counts."
      >
        <Rows label="Places" boxed>
          {places.map(([place, level]) => (
            <Row key={place} title={place}>
              <Button onClick={() => set({ places: Object.fromEntries(places.filter(([other]) => other !== place)) })}>
                Remove
              </Button>
              <Level label={place} value={level} set={(level) => set({ places: { ...gate.places, [place]: level } })} />
            </Row>
          ))}
          <Row title={places.length > 0 ? "Everywhere else" : "Everywhere"}>
            <Level label="By default" value={gate.default} set={(level) => set({ default: level })} />
          </Row>
        </Rows>
        <form
          onSubmit={(event) => {
            event.preventDefault();
            const place = fieldsOf(event.currentTarget)("place");
            if (place) set({ places: { [place]: "candidate", ...gate.places } });
            event.currentTarget.reset();
          }}
        >
          <Group gap="xs" align="end">
            <TextInput
              flex={1}
              name="place"
              label="A repository, chat or Source id"
              placeholder="github.com/acme/shop"
            />
            <Button type="submit">Add the place</Button>
          </Group>
        </form>
      </Section>
      <Section title="Whose events may match a rule" hint="Members' always may.">
        <TagsInput
          label="Outsiders"
          description="By their channel's id. * is everyone."
          value={gate.people}
          onChange={(people) => set({ people })}
        />
        <TagsInput label="Bots" description="By id or name." value={gate.bots} onChange={(bots) => set({ bots })} />
      </Section>
    </>
  );
}

const AGENTS = [
  ["router", "Router", "It reads requests and words the replies: say here how Farhand should sound."],
  ["worker", "Worker", "It does the work. What concerns one repository belongs in its AGENTS.md."],
  ["assessor", "Assessor", "It matches events to rules."],
] as const;

export function Prompts({ policy: { prompts }, change }: PartProps): ReactNode {
  return (
    <Section title="Prompts" hint="Added to each agent's own prompt. They cannot change a permission.">
      {AGENTS.map(([agent, label, description]) => (
        <Textarea
          key={agent}
          label={label}
          description={description}
          minRows={4}
          maxLength={4000}
          value={prompts[agent]}
          onChange={(event) => change({ prompts: { ...prompts, [agent]: event.currentTarget.value } })}
        />
      ))}
    </Section>
  );
}

const BUDGETS = [
  ["ticket", "A Ticket"],
  ["month", "A month"],
  ["silentTicket", "A silent Ticket"],
  ["silentMonth", "A month of silent work"],
] as const;

function Amount({ label, value, set }: { label: string; value: number; set(value: number): void }): ReactNode {
  return (
    <NumberInput
      label={label}
      thousandSeparator=","
      allowNegative={false}
      defaultValue={value}
      onValueChange={({ floatValue }) => set(floatValue ?? 0)}
    />
  );
}

export function Limits({ policy, change }: PartProps): ReactNode {
  const { budgets } = policy;
  return (
    <>
      <Section
        title="Budgets"
        hint="Past one, work is blocked with a reason. Tokens count where a model's prices are unknown."
      >
        <SimpleGrid cols={2} spacing="sm">
          {BUDGETS.flatMap(([name, label]) =>
            (["dollars", "tokens"] as const).map((unit) => (
              <Amount
                key={name + unit}
                label={`${label}, in ${unit}`}
                value={budgets[name][unit]}
                set={(amount) => change({ budgets: { ...budgets, [name]: { ...budgets[name], [unit]: amount } } })}
              />
            )),
          )}
        </SimpleGrid>
      </Section>
      <Section title="Work">
        <NativeSelect
          label="The widest scope"
          data={SCOPES}
          value={policy.maxScope}
          onChange={(event) => change({ maxScope: ScopeLevel.parse(event.currentTarget.value) })}
        />
        <SimpleGrid cols={2} spacing="sm">
          <Amount label="Tickets at once" value={policy.slots} set={(slots) => change({ slots })} />
          <Amount label="Days to wait for a machine" value={policy.waitDays} set={(waitDays) => change({ waitDays })} />
        </SimpleGrid>
        <TagsInput
          label="Documentation hosts"
          description="Sites that a Worker may read from the server. *.example.org covers subdomains."
          value={policy.documentationHosts}
          onChange={(documentationHosts) => change({ documentationHosts })}
        />
      </Section>
    </>
  );
}
