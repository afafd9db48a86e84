import { EventEmitter, once } from "node:events";
import { faults, startModel, startServerProcess } from "@farhand/testkit";
import { route, word } from "../../agents/script.ts";
import { median } from "../frame.ts";

export const names = ["failover"];

/** Two built servers, each with a model of its own that never answers a Worker, and so shows who holds the Session. */
export async function run(bench) {
  const { url } = await bench.database();
  const asked = new EventEmitter();
  const replicas = [];
  for (const index of [0, 1]) {
    const worker = () => {
      asked.emit("by", index);
      return faults.stall();
    };
    const model = await startModel((request) => ({ router: route, wording: word, worker })[request.agent](request));
    replicas.push(await startServerProcess({ DATABASE_URL: url, OPENAI_BASE_URL: model.url }));
    bench.defer(() => Promise.all([replicas[index].stop("SIGKILL"), model.close()]));
  }
  const next = async () => (await once(asked, "by", { signal: AbortSignal.timeout(120_000) }))[0];
  let [holder] = await Promise.all([next(), replicas[0].api.postMessage({ body: { text: "Go." } })]);

  async function secondsAfter(signal) {
    const [victim, began] = [replicas[holder], performance.now()];
    victim.child.kill(signal);
    holder = await next();
    const seconds = (performance.now() - began) / 1000;
    await victim.stop("SIGKILL");
    await victim.start();
    return seconds;
  }

  const frozen = await secondsAfter("SIGSTOP");
  const samples = { SIGKILL: [], SIGTERM: [] };
  for (let round = 0; round < (bench.quick ? 2 : 7); round++)
    for (const signal of Object.keys(samples)) samples[signal].push(await secondsAfter(signal));
  const [killed, worst] = [median(samples.SIGKILL), Math.max(...samples.SIGKILL)];
  return [
    {
      name: "failover",
      unit: "s",
      farhand: killed,
      target: "≤ 2 after `kill -9`; ≤ 30 after a freeze",
      met: killed <= 2 && frozen <= 30,
      note: `worst ${worst.toFixed(2)}; ${frozen.toFixed(1)} after a freeze; ${median(samples.SIGTERM).toFixed(2)} after SIGTERM`,
    },
  ];
}
