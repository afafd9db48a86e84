import { briefly } from "../briefly.ts";
import type { Person } from "../chat/intake.ts";
import { unlessGone } from "../chat/listen.ts";
import type { Room } from "../chat/rooms.ts";
import type { Slack } from "./api.ts";

export interface Self {
  user: string;
  bot: string;
  team: string;
  teamName: string;
  /** The workspace's own address, ending in a slash. */
  url: string;
  scopes: string[];
}

export async function whoAmI(slack: Slack): Promise<Self> {
  const { user_id, bot_id, team_id, team = "", url, response_metadata } = await slack((web) => web.auth.test());
  if (!user_id || !bot_id || !team_id || !url) throw new Error("This is not a bot token of one Slack workspace.");
  return { user: user_id, bot: bot_id, team: team_id, teamName: team, url, scopes: response_metadata?.scopes ?? [] };
}

/** What Slack says of people and channels. Events are not believed on either. */
export class Directory {
  constructor(private readonly slack: Slack) {}

  readonly #self = briefly(() => whoAmI(this.slack));

  self(): Promise<Self> {
    return this.#self("self");
  }

  readonly person = briefly(async (id): Promise<Person> => {
    const self = await this.self();
    const { user } = (await this.slack((web) => web.users.info({ user: id })).catch(unlessGone)) ?? {};
    const bot = user?.is_bot === true || id === "USLACKBOT";
    const ours = user?.team_id === self.team || user?.enterprise_user?.teams?.includes(self.team) === true;
    const guest = user?.is_restricted || user?.is_ultra_restricted || user?.is_stranger || user?.deleted;
    const { email, display_name, real_name } = user?.profile ?? {};
    return {
      sender: { realm: `slack:${self.team}`, id, name: display_name || real_name || id, bot },
      insider: ours && !guest && !bot,
      emails: email && user?.is_email_confirmed ? [email] : [],
    };
  });

  readonly room = briefly(async (id): Promise<Room> => {
    const { channel = {} } = await this.slack((web) => web.conversations.info({ channel: id }));
    const name = channel.is_mpim ? "group message" : `#${channel.name ?? id}`;
    if (channel.is_im) return { id, name, kind: "direct" };
    if (channel.is_ext_shared || channel.is_pending_ext_shared) return { id, name, kind: "shared" };
    return { id, name, kind: channel.is_private === false && !channel.is_mpim ? "open" : "private" };
  });
}
