import { confirmClaim, dismissClaim, openClaims } from "@farhand/channels/email/index";
import { sql } from "kysely";
import type { Handlers } from "../http/handlers.ts";
import { iso } from "../time.ts";
import { paged, toPage } from "../views/page.ts";

export const mailHandlers = {
  async listMailClaims({ db, member, query }) {
    const rows = await openClaims(db, member.id)
      .select(["triggers.seq", "triggers.id", "threadId as thread", "text", "mailClaims.reason", "createdAt"])
      .select([
        sql<string>`sender ->> 'id'`.as("from"),
        sql<string>`data #>> '{mail,subject}'`.as("subject"),
        sql<string[]>`array(select name from attachments where trigger_id = triggers.id order by seq)`.as(
          "attachments",
        ),
      ])
      .$call(paged("triggers.seq", query))
      .execute();
    return toPage(rows, query, ({ seq: _, ...row }) => ({ ...row, createdAt: iso(row.createdAt) }));
  },

  async confirmMailClaim({ core, teamId, member, id }) {
    const { trigger, thread } = await core.engine.command(teamId, (c) => confirmClaim(c, member, id));
    return { trigger, thread };
  },

  dismissMailClaim: ({ core, teamId, member, id }) => core.engine.command(teamId, (c) => dismissClaim(c, member, id)),
} satisfies Partial<Handlers>;
