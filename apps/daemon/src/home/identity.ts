import { Enrolment, PrivateKey } from "@farhand/protocol";
import { z } from "zod";
import { shortHash } from "../system/paths.ts";
import { paths } from "./paths.ts";
import { readStored, writeStored } from "./stored.ts";

const Identity = Enrolment.extend({
  url: z.url(),
  name: z.string(),
  key: PrivateKey,
  /** Set while a rotation is under way: the server holds either this or `key`. */
  nextKey: PrivateKey.optional(),
  /** Set once the server's key has changed: the name that the first one gave. See `spaceOf`. */
  space: z.string().regex(/^\w+$/).optional(),
});
export type Identity = z.infer<typeof Identity>;
export type ServerChange = Pick<Identity, "url" | "serverKey" | "space">;

export function findIdentity(): Identity | undefined {
  return readStored(paths.identity, Identity);
}

export function loadIdentity(): Identity {
  const identity = findIdentity();
  if (!identity) throw new Error("This machine is not connected to a server. Run `farhand connect URL`.");
  return identity;
}

export function saveIdentity(identity: Identity): void {
  writeStored(paths.identity, identity);
}

/** Names the folders of one server's Tickets, since another server has a T12 too. */
export function spaceOf({ serverKey, team, space }: Identity): string {
  return space ?? shortHash(`${serverKey.x} ${team}`, 6);
}
