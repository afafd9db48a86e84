import { type Policy, Rule } from "@farhand/protocol";
import type { Proposal } from "@farhand/protocol/api/index";

/** A changed rule keeps its scope and switches. A new one may only read. */
export function withProposal(policy: Policy, proposal: Proposal): Policy {
  if (proposal.kind === "prompt") return { ...policy, prompts: { ...policy.prompts, [proposal.agent]: proposal.text } };
  const { name, when, brief } = proposal;
  const rules = policy.rules.some((rule) => rule.name === name)
    ? policy.rules.map((rule) => (rule.name === name ? { ...rule, when, brief } : rule))
    : [...policy.rules, Rule.parse({ name, when, brief, scope: "read" })];
  return { ...policy, rules };
}

/** Made from the Policies themselves, so an admin approves what will happen, whatever the answer claims. */
export function showProposal(policy: Policy, proposal: Proposal): { title: string; before: string; after: string } {
  const show = ({ prompts, rules }: Policy): string => {
    if (proposal.kind === "prompt") return prompts[proposal.agent];
    const rule = rules.find(({ name }) => name === proposal.name);
    return rule ? `When: ${rule.when}\nBrief: ${rule.brief}\nScope: ${rule.scope}` : "";
  };
  const title = proposal.kind === "prompt" ? `The ${proposal.agent}'s prompt` : `The rule "${proposal.name}"`;
  return { title, before: show(policy), after: show(withProposal(policy, proposal)) };
}
