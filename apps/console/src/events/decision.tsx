import type { Trigger } from "@farhand/protocol/api/index";
import { CircleAlert, CircleCheck, CircleDashed, CircleMinus, CircleStop, Eye } from "lucide-react";
import type { ReactNode } from "react";
import { api } from "@/api/client.ts";
import { useApi } from "@/api/hooks.ts";
import { useMay } from "@/api/me.ts";
import { Action } from "@/ui/actions.tsx";
import type { Look } from "@/ui/status.tsx";

export const DECISIONS = {
  accept: { label: "Accepted", tone: "good", icon: CircleCheck },
  stop: { label: "Stopped work", tone: "warn", icon: CircleStop },
  ignore: { label: "Stayed quiet", tone: "quiet", icon: CircleMinus },
  unavailable: { label: "Could not decide", tone: "bad", icon: CircleAlert },
} as const satisfies Record<string, Look>;

export const STRENGTHS = { explicit: "Asked by a Member", inferred: "May match a rule", not_admitted: "Not admitted" };

export function decisionLook({ observed, decision }: Trigger): Look {
  if (observed) return { label: "Would have accepted", tone: "busy", icon: Eye };
  return decision ? DECISIONS[decision] : { label: "Deciding", tone: "quiet", icon: CircleDashed };
}

/** The two ways on from something that a rule would have accepted: this once, or from now on. */
export function ObservedActions({ trigger: { id, rule: name } }: { trigger: Trigger }): ReactNode {
  const may = useMay();
  const current = useApi("getPolicy", {}, { staleTime: 5000 }).data;
  const off =
    current?.policy.mode === "observe" && current.policy.rules.some((rule) => rule.name === name && !rule.auto);
  async function turnOn(): Promise<void> {
    const { policy, version } = await api.getPolicy();
    const rules = policy.rules.map((rule) => (rule.name === name ? { ...rule, auto: true } : rule));
    await api.savePolicy({
      body: { policy: { ...policy, rules }, basedOn: version, note: `Turn on the rule “${name}”` },
    });
  }
  return (
    <>
      {off && may("savePolicy") && (
        <Action run={turnOn} done={`From now on, “${name}” acts by itself.`}>
          Turn the rule on
        </Action>
      )}
      {may("acceptTrigger") && (
        <Action run={() => api.acceptTrigger({ id })} done={`${id} is accepted.`}>
          Accept
        </Action>
      )}
    </>
  );
}
