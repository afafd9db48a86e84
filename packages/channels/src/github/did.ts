import type { Inbound } from "@farhand/engine";
import type { Draft, Scene } from "./scene.ts";
import type { Did, Topic } from "./shapes.ts";

/** How far a webhook's time and the event list's may differ for one act. */
const SAME_ACT_MS = 5000;

const near = (one: string, other: string): boolean => Math.abs(Date.parse(one) - Date.parse(other)) <= SAME_ACT_MS;

const merges = ({ merged_at }: Topic, { action, at }: Did): boolean =>
  action === "closed" && Boolean(merged_at && (at >= merged_at || near(at, merged_at)));

export function actKey({ key, topic }: Scene, did: Did): string {
  if (merges(topic, did)) return `merged:${key}`;
  return `${did.action}:${key}:${did.detail ?? ""}:${did.action === "pushed" ? "" : Date.parse(did.at)}`;
}

function describe(topic: Topic, did: Did, asks: boolean): string {
  const it = `this ${topic.pull ? "pull request" : "issue"}`;
  switch (did.action) {
    case "labeled":
      return `Labelled ${it} "${did.detail}"${asks ? ", which asks Farhand to take it on" : ""}.`;
    case "closed":
      return `${merges(topic, did) ? "Merged" : "Closed"} ${it}.`;
    case "reopened":
      return `Reopened ${it}.`;
    case "deleted":
      return `Deleted ${it}.`;
    case "transferred":
      return `Moved ${it} to ${did.detail}.`;
    case "pushed":
      return `Pushed ${did.detail?.slice(0, 10)} to ${it}.`;
  }
}

export function isAsking(scene: Scene, { action, detail, actor }: Did): boolean {
  return action === "labeled" && detail?.toLowerCase() === scene.github.name && actor.type !== "Bot";
}

/** The Trigger for something done. */
export async function fromDid(scene: Scene, did: Did): Promise<Draft | undefined> {
  const { github, topic } = scene;
  const { action, actor, at, polled } = did;
  if (action === "pushed" && (await github.wrote({ user: actor }))) return undefined;
  // An issue that is opened with both the mention and the label is one request.
  const doubled = async (): Promise<boolean> =>
    actor.id === topic.user.id && near(at, topic.created_at) && scene.addresses(topic);
  const asks = isAsking(scene, did) && !(await doubled());
  const inbound: Omit<Inbound, "thread"> = {
    key: await agreedKey(scene, did),
    kind: asks ? "message" : "note",
    sender: github.sender(actor),
    standing: asks ? await scene.standing(actor, true) : "unproved",
    text: describe(topic, did, asks),
    addressed: asks,
    pullState:
      topic.pull && (action === "closed" || action === "reopened") ? await presentState(scene, did) : undefined,
    data: { form: "act", at, polled },
  };
  return { at, inbound };
}

/** A webhook does not carry its event's id, so an act that was first seen the other way is known by its time. */
async function agreedKey(scene: Scene, did: Did): Promise<string> {
  const key = actKey(scene, did);
  if (merges(scene.topic, did) || did.action === "pushed") return key;
  const earlier = await scene.github.records.history(scene.key, key.replace(/\d+$/, ""));
  return earlier.find(({ data }) => data.polled !== did.polled && near(String(data.at), did.at))?.key ?? key;
}

/** Deliveries come in any order, so where a Ticket would end on it, GitHub is asked how things stand now. */
async function presentState(scene: Scene, did: Did): Promise<Inbound["pullState"]> {
  if (merges(scene.topic, did)) return "merged";
  const pull = (await scene.followed()) ? await scene.pull() : undefined;
  if (pull) return pull.merged ? "merged" : pull.state;
  return did.action === "closed" ? "closed" : "open";
}
