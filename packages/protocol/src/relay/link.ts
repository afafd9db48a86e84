import { CompactSign, type CryptoKey, compactVerify } from "jose";
import { z } from "zod";
import { ALGORITHM } from "./keys.ts";

const FRAME_LIFE_MS = 60_000;

const Envelope = z.object({
  endpoint: z.string(),
  connection: z.string(),
  seq: z.int(),
  /** The sender's clock. */
  clock: z.number(),
  /** On the receiver's clock, so the two need not agree. */
  expires: z.number(),
  frame: z.unknown(),
});

export class FrameRefused extends Error {
  constructor(readonly fault: "forged" | "misaddressed" | "replayed" | "expired" | "malformed") {
    super(`A ${fault} frame was refused.`);
  }
}

export interface LinkOptions<In> {
  endpoint: string;
  /**
   * `DAEMON_NONCE.SERVER_NONCE`. The daemon starts with only its half and the dot, and learns the
   * rest from the first frame. Each side thus signs a value that the other has just chosen.
   */
  connection: string;
  ownKey: CryptoKey;
  peerKey: CryptoKey;
  incoming: z.ZodType<In>;
  peerClock?: number;
  now?: () => number;
}

const encoder = new TextEncoder();
const decoder = new TextDecoder();

/** One side of a signed connection. Both methods settle in the order in which they were called. */
export class Link<In, Out> {
  readonly #options: LinkOptions<In>;
  readonly #now: () => number;
  #connection: string;
  #skew: number;
  #sent = 0;
  #received = 0;
  #sealing: Promise<unknown> = Promise.resolve();
  #opening: Promise<unknown> = Promise.resolve();

  constructor(options: LinkOptions<In>) {
    this.#options = options;
    this.#now = options.now ?? Date.now;
    this.#connection = options.connection;
    this.#skew = options.peerClock === undefined ? 0 : options.peerClock - this.#now();
  }

  seal(frame: Out): Promise<string> {
    const { endpoint, ownKey } = this.#options;
    const clock = this.#now();
    const expires = clock + this.#skew + FRAME_LIFE_MS;
    const envelope = { endpoint, connection: this.#connection, seq: ++this.#sent, clock, expires, frame };
    const signer = new CompactSign(encoder.encode(JSON.stringify(envelope))).setProtectedHeader({ alg: ALGORITHM });
    const sealed = this.#sealing.then(() => signer.sign(ownKey));
    this.#sealing = sealed;
    return sealed;
  }

  /** After one refusal every later frame is refused too: the connection must be made again. */
  open(text: string): Promise<In> {
    const opened = this.#opening.then(() => this.#verify(text));
    this.#opening = opened;
    return opened;
  }

  async #verify(text: string): Promise<In> {
    const { endpoint, peerKey, incoming } = this.#options;
    const { payload } = await compactVerify(text, peerKey, { algorithms: [ALGORITHM] }).catch(() => {
      throw new FrameRefused("forged");
    });
    const envelope = Envelope.safeParse(JSON.parse(decoder.decode(payload))).data;
    if (!envelope) throw new FrameRefused("malformed");
    if (this.#received === 0 && this.#connection.endsWith(".") && envelope.connection.startsWith(this.#connection)) {
      this.#connection = envelope.connection;
    }
    if (envelope.endpoint !== endpoint) throw new FrameRefused("misaddressed");
    if (envelope.connection !== this.#connection || envelope.seq !== ++this.#received) {
      throw new FrameRefused("replayed");
    }
    if (envelope.expires < this.#now()) throw new FrameRefused("expired");
    // Learnt once: were it to follow every frame, delaying them little by little would stretch their life.
    if (this.#received === 1) this.#skew = envelope.clock - this.#now();
    const frame = incoming.safeParse(envelope.frame);
    if (!frame.success) throw new FrameRefused("malformed");
    return frame.data;
  }
}
