import { Close } from "@farhand/protocol";
import { sayHello, unproved } from "../daemon/handshake.ts";
import { type Identity, loadIdentity } from "../home/identity.ts";
import { unreachable } from "../system/network.ts";
import { Refused, type Server, TIMEOUT_MS } from "./http.ts";

/** Throws unless the server at the identity's address proves that it holds the identity's `serverKey`. */
export async function recognise(identity: Identity): Promise<void> {
  const { url } = identity;
  const { socket, link } = await sayHello(identity);
  const silence = setTimeout(() => socket.terminate(), TIMEOUT_MS);
  await new Promise((resolve, reject) => {
    socket.once("message", (data) =>
      link.open(String(data)).then(resolve, (error) => reject(new Error(unproved(url, error)))),
    );
    socket.on("error", (error) => reject(new Error(unreachable(url, error))));
    socket.on("close", (code, reason) => {
      const text = String(reason) || `${url} did not answer.`;
      reject(code === Close.revoked ? new Refused(401, text) : new Error(text));
    });
  }).finally(() => {
    clearTimeout(silence);
    socket.terminate();
  });
}

/**
 * Where the owner's API token may be sent. With plain http nothing else says who has the address: on another network,
 * 10.0.0.1 is somebody else's, and so is a local port while the server is down.
 */
export async function ownServer(identity = loadIdentity()): Promise<Server> {
  if (identity.url.startsWith("http:")) await recognise(identity);
  return identity;
}
