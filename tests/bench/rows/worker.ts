import { getTrigger, openTicket, postMessage } from "@farhand/engine";
import { call } from "@farhand/testkit";
import { launch } from "../day/farhand.ts";
import { realModel } from "../day/model.ts";

export const names = ["worker.cached"];

const STEPS = 100;
const ASKED =
  "Run `./step 1`, then each command that the last one names, one at a time, until one says that it is done.";

const script = ({ agent, step }) => {
  if (agent !== "worker") return call("reply", { thread: "H1", text: "Done." });
  return step < STEPS
    ? call("shell", { command: `./step ${step + 1}` })
    : call("report", { status: "ready", text: "Done." });
};

/** Each step prints 2 KB. Half way, the asker writes again, so the Worker also reads its Ticket and Policy afresh. */
async function cachedShare(bench, format) {
  const farhand = await launch(bench, script, { modelSettings: { format } });
  await farhand.addEndpoint({
    async answer({ action }) {
      if (action.tool !== "shell") return undefined;
      const step = Number(/\d+/.exec(action.command));
      if (step === STEPS / 2) await farhand.ask("Good so far. Keep going.", { threadId: "H1" });
      const lines = Array.from({ length: 56 }, (_, line) => `checked part ${step}.${line}: nothing amiss\n`);
      return { status: "done", text: lines.join("") + (step < STEPS ? `Next: ./step ${step + 1}` : "It is done.") };
    },
  });
  const open = async (c) => {
    const { trigger } = await postMessage(c, { member: farhand.owner, text: ASKED });
    await openTicket(c, { trigger: await getTrigger(c, trigger), title: "Run the steps", brief: ASKED });
  };
  await farhand.live(() => farhand.command(open));
  const usage = (await farhand.usage()).filter(({ agent }) => agent === "worker");
  if (usage.length < STEPS) throw new Error(`The Worker stopped after ${usage.length} steps.`);
  const total = (field) => usage.reduce((sum, each) => sum + each[field], 0);
  return total("cachedTokens") / total("inputTokens");
}

export async function run(bench) {
  const shares = [];
  const formats = realModel ? [realModel.format] : ["chat", "responses", "anthropic"];
  for (const format of formats) shares.push(await cachedShare(bench, format));
  const least = Math.min(...shares);
  const note = realModel ? "as the provider counted" : "the least of three wire formats";
  return [{ name: "worker.cached", unit: "share", farhand: least, target: "≥ 0.95", met: least >= 0.95, note }];
}
