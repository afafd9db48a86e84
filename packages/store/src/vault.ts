import { createHash, randomBytes } from "node:crypto";
import { CompactEncrypt, compactDecrypt } from "jose";
import type { Db } from "./database.ts";

const WRAP = "PBES2-HS256+A128KW";
const enc = "A256GCM";
const bytes = (text: string): Uint8Array => new TextEncoder().encode(text);

/** Encrypts the credentials that the database holds. */
export class Vault {
  private constructor(private readonly key: Uint8Array) {}

  /**
   * The data key is stored once per secret, wrapped by it. Any one of `secrets` opens the vault, and
   * afterwards all do: that is how a secret is changed.
   */
  static open(db: Db, secrets: string[]): Promise<Vault> {
    return db.transaction().execute(async (tx) => {
      await tx.selectNoFrom((eb) => eb.fn("pg_advisory_xact_lock", [eb.lit(7001)]).as("locked")).execute();
      const wraps = await tx.selectFrom("serverSecrets").select("sealed").where("name", "like", "wrap:%").execute();
      const keys = await Promise.all(secrets.map((secret) => unwrap(wraps, secret)));
      const key = wraps.length === 0 ? randomBytes(32) : keys.find((each) => each !== undefined);
      if (!key) {
        throw new Error(
          "The database's credentials were encrypted with another key. " +
            "Set FARHAND_SECRET_KEY to the contents of server/secret.key in the first server's FARHAND_HOME.",
        );
      }
      for (const secret of secrets.filter((_, index) => !keys[index])) {
        const sealed = await new CompactEncrypt(key).setProtectedHeader({ alg: WRAP, enc }).encrypt(bytes(secret));
        await tx
          .insertInto("serverSecrets")
          .values({ name: `wrap:${randomToken()}`, sealed })
          .execute();
      }
      return new Vault(key);
    });
  }

  seal(value: unknown): Promise<string> {
    return new CompactEncrypt(bytes(JSON.stringify(value))).setProtectedHeader({ alg: "dir", enc }).encrypt(this.key);
  }

  async unseal(sealed: string): Promise<unknown> {
    return JSON.parse(new TextDecoder().decode((await compactDecrypt(sealed, this.key)).plaintext));
  }

  /** A secret of the server itself, made by whichever replica asks first. */
  async serverSecret(db: Db, name: string, make: () => unknown): Promise<unknown> {
    const { sealed } = await db
      .insertInto("serverSecrets")
      .values({ name, sealed: await this.seal(await make()) })
      .onConflict((conflict) => conflict.column("name").doUpdateSet({ name }))
      .returning("sealed")
      .executeTakeFirstOrThrow();
    return this.unseal(sealed);
  }
}

function unwrap(wraps: { sealed: string }[], secret: string): Promise<Uint8Array | undefined> {
  const attempts = wraps.map(({ sealed }) =>
    compactDecrypt(sealed, bytes(secret), { keyManagementAlgorithms: [WRAP] }),
  );
  return Promise.any(attempts).then(
    ({ plaintext }) => plaintext,
    () => undefined,
  );
}

/** Hex, so that it never starts with a dash and can be typed after a flag. */
export function randomToken(): string {
  return randomBytes(24).toString("hex");
}

/** Tokens are stored only as this. */
export function hashToken(token: string): string {
  return createHash("sha256").update(token).digest("base64url");
}
