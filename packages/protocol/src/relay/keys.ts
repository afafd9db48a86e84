import { type CryptoKey, exportJWK, generateKeyPair, importJWK } from "jose";
import { z } from "zod";

export const ALGORITHM = "EdDSA";

export const PublicKey = z.object({ kty: z.literal("OKP"), crv: z.literal("Ed25519"), x: z.base64url().length(43) });
export type PublicKey = z.infer<typeof PublicKey>;

export const PrivateKey = PublicKey.extend({ d: z.base64url() });
export type PrivateKey = z.infer<typeof PrivateKey>;

export async function generateKey(): Promise<PrivateKey> {
  const { privateKey } = await generateKeyPair(ALGORITHM, { extractable: true });
  return PrivateKey.parse(await exportJWK(privateKey));
}

export function publicHalf({ kty, crv, x }: PrivateKey): PublicKey {
  return { kty, crv, x };
}

export function loadKey(key: PublicKey | PrivateKey): Promise<CryptoKey> {
  return importJWK(key, ALGORITHM);
}
