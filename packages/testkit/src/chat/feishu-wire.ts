import { createCipheriv, createHash, randomBytes } from "node:crypto";
import protobuf from "protobufjs";
import { z } from "zod";
import type { Delivery } from "./workspace.ts";

// The first two are 64-bit in Feishu, and the same on the wire: its SDK disables protobufjs's long numbers.
const Frame = protobuf
  .parse(`syntax = "proto2";
    message Header { required string key = 1; required string value = 2; }
    message Frame {
      required uint32 sequence = 1; required uint32 log = 2; required int32 service = 3; required int32 method = 4;
      repeated Header headers = 5; optional bytes payload = 8;
    }`)
  .root.lookupType("Frame");

/** One frame of the long connection. Method 0 is control, and 1 is data. */
export function encodeFrame(method: 0 | 1, fields: Record<string, string>, payload: object): Uint8Array {
  const headers = Object.entries(fields).map(([key, value]) => ({ key, value }));
  const frame = { sequence: 0, log: 0, service: 1, method, headers, payload: Buffer.from(JSON.stringify(payload)) };
  return Frame.encode(frame).finish();
}

export function decodeFrame(bytes: Buffer): { headers: Record<string, string>; payload: string } {
  const { headers = [], payload = "" } = Frame.toObject(Frame.decode(bytes));
  const pairs = (headers as { key: string; value: string }[]).map(({ key, value }) => [key, value]);
  return { headers: Object.fromEntries(pairs), payload: String(payload) };
}

export function encryptAndSign(encryptKey: string, event: object, at: Date): Delivery {
  const iv = randomBytes(16);
  const cipher = createCipheriv("aes-256-cbc", createHash("sha256").update(encryptKey).digest(), iv);
  const encrypt = Buffer.concat([iv, cipher.update(JSON.stringify(event)), cipher.final()]).toString("base64");
  // Spaced, so that a check on the body as parsed and printed again would fail.
  const body = `{ "encrypt": "${encrypt}" }`;
  const timestamp = String(Math.floor(at.getTime() / 1000));
  const nonce = randomBytes(4).toString("hex");
  const headers = {
    "content-type": "application/json",
    "x-lark-request-timestamp": timestamp,
    "x-lark-request-nonce": nonce,
    "x-lark-signature": createHash("sha256").update(`${timestamp}${nonce}${encryptKey}${body}`).digest("hex"),
  };
  return { headers, body };
}

const style = z.array(z.enum(["bold", "italic", "underline", "lineThrough"])).optional();

/** The rich text that the send and reply calls accept. */
export const Post = z.strictObject({
  zh_cn: z.strictObject({
    title: z.string().optional(),
    content: z
      .array(
        z.array(
          z.discriminatedUnion("tag", [
            z.strictObject({ tag: z.literal("text"), text: z.string(), style }),
            z.strictObject({ tag: z.literal("a"), text: z.string(), href: z.url(), style }),
            z.strictObject({ tag: z.literal("code_block"), text: z.string(), language: z.string().optional() }),
          ]),
        ),
      )
      .min(1),
  }),
});

export const SendBody = z.strictObject({
  receive_id: z.string().optional(),
  msg_type: z.literal("post"),
  content: z.string().refine((content) => Buffer.byteLength(content) <= 30_000, "over 30 KB"),
  reply_in_thread: z.boolean().optional(),
  uuid: z.string().max(50).optional(),
});
