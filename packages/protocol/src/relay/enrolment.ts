import { z } from "zod";
import { PublicKey } from "./keys.ts";

export const ENROL_PATH = "/relay/enroll";
/** Asks for a token that works once a Member has confirmed `code` in the browser. */
export const PAIR_PATH = "/relay/pair";

export const MachineName = z.string().trim().min(1).max(80);

export const PairRequest = z.object({ name: MachineName });
export const Pairing = z.object({ token: z.string(), code: z.string(), url: z.url() });
export type Pairing = z.infer<typeof Pairing>;

/** Answered 428 while a pairing is unconfirmed, 401 for a bad or used token, 426 for another version. */
export const EnrolRequest = z.object({
  version: z.int(),
  token: z.string().max(200),
  name: MachineName,
  key: PublicKey,
});
export type EnrolRequest = z.infer<typeof EnrolRequest>;

export const Enrolment = z.object({
  endpoint: z.string(),
  team: z.string(),
  owner: z.object({ id: z.string(), name: z.string() }),
  serverKey: PublicKey,
  /** Lets `farhand ask` and `tickets` act as the owner. It ends with the Endpoint. */
  apiToken: z.string(),
});
export type Enrolment = z.infer<typeof Enrolment>;
