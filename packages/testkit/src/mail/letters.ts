import { generateKeyPairSync, randomUUID } from "node:crypto";
import { dkimSign } from "mailauth/lib/dkim/sign.js";
import nodemailer, { type SendMailOptions } from "nodemailer";

export const MAIL_DOMAIN = "team.test";
export const FARHAND_ADDRESS = `farhand@${MAIL_DOMAIN}`;
export const MAINTAINER_ADDRESS = `maintainer@${MAIL_DOMAIN}`;

const composer = nodemailer.createTransport({ streamTransport: true, buffer: true, newline: "windows" });
const { publicKey, privateKey } = generateKeyPairSync("rsa", { modulusLength: 2048 });

/** A raw message: by default, from the maintainer to Farhand, written now. */
export async function composeMail(options: SendMailOptions = {}): Promise<Buffer> {
  const { message } = await composer.sendMail({
    from: MAINTAINER_ADDRESS,
    to: FARHAND_ADDRESS,
    subject: "A request",
    messageId: `<${randomUUID()}@${MAIL_DOMAIN}>`,
    ...options,
  });
  return message as Buffer;
}

export interface Signing {
  domain?: string;
  /** As in `h=`: `from:to:date`. */
  headers?: string;
  algorithm?: string;
  maxBodyLength?: number;
  signTime?: Date;
  expires?: Date;
}

/** Adds a DKIM signature, whose key `testDns` publishes for every domain. */
export async function signMail(raw: Buffer, signing: Signing = {}): Promise<Buffer> {
  const { domain = MAIL_DOMAIN, headers, signTime, expires, ...rest } = signing;
  const key = privateKey.export({ type: "pkcs8", format: "pem" });
  const signatureData = [{ signingDomain: domain, selector: "test", privateKey: key, ...rest }];
  const { signatures, errors } = await dkimSign(raw, {
    signatureData,
    headerList: headers,
    signTime,
    expires,
  } as never);
  if (errors.length > 0) throw new Error(`Could not sign: ${JSON.stringify(errors)}`);
  return Buffer.concat([Buffer.from(signatures), raw]);
}

export const signedMail = async (options?: SendMailOptions): Promise<Buffer> => signMail(await composeMail(options));

export const testDns = {
  timeoutMs: 5000,
  async resolveTxt(name: string): Promise<string[][]> {
    if (!name.startsWith("test._domainkey.")) throw Object.assign(new Error("No such name."), { code: "ENOTFOUND" });
    return [[`v=DKIM1; k=rsa; p=${publicKey.export({ type: "spki", format: "der" }).toString("base64")}`]];
  },
};
