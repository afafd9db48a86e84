import { savePeer } from "@farhand/engine";
import type { Channel } from "../channel.ts";
import { sameSecret } from "../hook-checks.ts";
import { abandonRequests } from "./requests.ts";
import { A2aSettings, guide } from "./settings.ts";

export { agentCard } from "./card.ts";
export { askPeer } from "./requests.ts";
export { A2aSettings };

export const a2a: Channel<A2aSettings> = {
  kind: "a2a",
  title: "Another agent (A2A)",
  settings: A2aSettings,
  guide,

  async saved(c, { id, name }, settings) {
    const repositories = settings?.repositories.split(/[,\n]/).filter((each) => each.trim()) ?? [];
    await savePeer(c, id, settings?.token ? { name, level: settings.scope, repositories } : undefined);
    if (!settings?.url) await abandonRequests(c, id);
  },

  connect(source) {
    const { token, url } = source.settings;
    return {
      async receive(request) {
        const given = /^bearer +(\S+)$/i.exec(String(request.headers.authorization))?.[1];
        if (!token || !sameSecret(given, token)) return undefined;
        return (await import("./incoming.ts")).answer(source, request);
      },

      listen: url ? async (signal) => (await import("./outgoing.ts")).followRequests(source, signal) : undefined,

      /** The peer reads its replies with GetTask. */
      send: async () => undefined,

      async check() {
        if (!url) return "Ready for its requests.";
        const client = await (await import("./outgoing.ts")).openClient(source.settings);
        // The card is public, so only a request shows whether the token is right.
        const probe = client.getTask({ id: "farhand-check", tenant: "" });
        await probe.catch((error) => {
          if (!/TaskNotFound/.test(error.name)) throw error;
        });
        return `${new URL(url).host} answers, and takes the token.`;
      },
    };
  },
};
