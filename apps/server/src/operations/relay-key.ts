import { rotateServerKey, serverKey } from "@farhand/relay";
import { readConfig } from "../config.ts";
import { openStore } from "../open-store.ts";

/** `farhand-server relay-key`. Only the public half is printed. */
export async function printRelayKey({ rotate }: { rotate?: boolean }): Promise<void> {
  const store = await openStore(readConfig(process.env));
  const { x } = await (rotate ? rotateServerKey(store) : serverKey(store)).finally(() => store.close());
  console.log(x);
  if (!rotate) return;
  console.error(
    "The key is replaced. Start every replica again. Each machine is then offline, and its Tickets wait, until its " +
      `owner runs:\n  farhand reconnect --key ${x}`,
  );
}
