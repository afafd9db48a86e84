import { briefly } from "../briefly.ts";
import type { Person } from "../chat/intake.ts";
import { unlessGone } from "../chat/listen.ts";
import type { Room } from "../chat/rooms.ts";
import { type Feishu, LacksScope } from "./api.ts";
import type { Message } from "./shapes.ts";

export interface Self {
  /** The bot's open id. */
  id: string;
  tenant: string;
  tenantName: string;
}

export async function whoAmI(feishu: Feishu): Promise<Self> {
  const [{ bot }, { data }] = await Promise.all([
    feishu((client) =>
      client.request<{ bot?: { open_id?: string } }>({ method: "GET", url: "/open-apis/bot/v3/info" }),
    ),
    feishu((client) => client.tenant.v2.tenant.query()),
  ]);
  if (!bot?.open_id || !data?.tenant) throw new Error("The app has no bot. Add the Bot feature, and publish the app.");
  return { id: bot.open_id, tenant: data.tenant.tenant_key, tenantName: data.tenant.name };
}

/** What Feishu says of people and chats. */
export class Directory {
  constructor(
    private readonly feishu: Feishu,
    private readonly appId: string,
  ) {}

  #self: Self | undefined;

  /** It never changes, and each call counts against the tenant's quota. */
  async self(): Promise<Self> {
    this.#self ??= await whoAmI(this.feishu);
    return this.#self;
  }

  /** An open id means something to one app only, so the app is the realm. */
  async person({ id, person, tenant }: Message["sender"]): Promise<Person> {
    const insider = person && tenant === (await this.self()).tenant;
    const { name = id, emails = [] } = insider ? await this.#profile(id) : {};
    return { sender: { realm: `feishu:${this.appId}`, id, name, bot: !person }, insider, emails };
  }

  /** Without the contact permissions, or outside their range, people link their accounts by hand. */
  readonly #profile = briefly(async (id): Promise<{ name?: string | undefined; emails?: string[] }> => {
    const answer = await this.feishu((client) => client.contact.v3.user.get({ path: { user_id: id } })).catch(
      (error) => (error instanceof LacksScope ? undefined : unlessGone(error)),
    );
    const { name, enterprise_email, email } = answer?.data?.user ?? {};
    return { name, emails: [enterprise_email, email].flatMap((each) => (each ? [each] : [])) };
  });

  readonly room = briefly(async (id): Promise<Room> => {
    const { data = {} } = await this.feishu((client) => client.im.v1.chat.get({ path: { chat_id: id } }));
    if (data.chat_mode === "p2p") return { id, name: id, kind: "direct" };
    // An outsider may have named it.
    if (data.external) return { id, name: id, kind: "shared" };
    return { id, name: data.name ? `#${data.name}` : id, kind: data.chat_type === "public" ? "open" : "private" };
  });
}
