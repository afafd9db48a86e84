import { generateKey, PrivateKey } from "@farhand/protocol";
import type { Store } from "@farhand/store";

const NAME = "relay-key";

/** The key that every machine pins. */
export async function serverKey({ db, vault }: Pick<Store, "db" | "vault">): Promise<PrivateKey> {
  return PrivateKey.parse(await vault.serverSecret(db, NAME, generateKey));
}

/**
 * Replicas use the new key from their next start. Nothing tells the machines: whoever had stolen the old key could
 * send the same message, and so keep them for good. Each owner pins the new key on their machine.
 */
export function rotateServerKey(store: Store): Promise<PrivateKey> {
  return store.transaction(async ({ db }) => {
    await db.deleteFrom("serverSecrets").where("name", "=", NAME).execute();
    return serverKey({ db, vault: store.vault });
  });
}
