import { post } from "@farhand/engine";
import { type Sender, statement } from "@farhand/store";
import type { Scene } from "./scene.ts";

export const ANSWERS_AN_HOUR = 20;
const ANSWERS_A_DAY = 60;

const countAnswers = statement<{ threadId: string; newest: number; hour: number; day: number }>(`
  select r.thread_id, max(r.seq) as newest, count(*) as day,
    count(*) filter (where r.created_at > now() - interval '1 hour') as hour
  from threads h join replies r on r.thread_id = h.id join triggers t on t.id = r.trigger_id
  where h.source_id = $1 and h.key = $2 and t.sender ->> 'id' = $3
    and r.kind not in ('ack', 'status') and r.created_at > now() - interval '1 day'
  group by 1`);

/**
 * A script on an account with write access looks like a person, and may answer whatever Farhand says. Past the cap,
 * this gives the reason to ignore that one sender in that one Thread, and says so there once.
 */
export async function overCap(scene: Scene, sender: Sender): Promise<string | undefined> {
  const { source, records } = scene.github;
  if ((await scene.involvement()).replies < ANSWERS_AN_HOUR) return undefined;
  const [answers] = await countAnswers(records.db, source.id, scene.key, sender.id);
  if (!answers || (answers.hour < ANSWERS_AN_HOUR && answers.day < ANSWERS_A_DAY)) return undefined;
  const period = answers.day < ANSWERS_A_DAY ? "an hour" : "a day";
  const text =
    `I have answered ${sender.name} here so often that it looks like a loop, so I am ignoring them in this thread ` +
    `for up to ${period}. Other threads and the console still reach me.`;
  const notice = { threadId: answers.threadId, kind: "notice", text, once: `cap:${answers.newest}` } as const;
  await source.engine.command(source.teamId, (c) => post(c, notice));
  return `Farhand has answered this sender too often in this Thread within ${period}.`;
}
