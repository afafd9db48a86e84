import type { Audience, Checkout } from "@farhand/protocol";
import type { Json, Sender, TriggerKind } from "@farhand/store";

/** A Thread as its channel knows it. It is created on first sight and brought up to date afterwards. */
export interface InboundThread {
  /** Unique within the Source, and stable through renames. */
  key: string;
  /** Made by code, with no outsider's text: `acme/shop#12`, `mail`, `#support`. */
  label: string;
  title: string;
  /** `sender`: private to the Member who sent this. */
  audience: Audience | "sender";
  /** The repository or chat, as the Gate's settings name it. */
  place?: string;
  /** As `repositoryName` spells it. */
  repository?: string;
  /** A link to it in a Member's message makes a Correlation. */
  url?: string;
  /** What the channel needs to reply there. Its keys are merged over the stored ones. */
  address?: Json;
  /** Replies are kept to 100 words. */
  chat?: boolean;
  /** A direct message or the like, about no one topic. */
  openEnded?: boolean;
}

export interface Attachment {
  name: string;
  mediaType: string;
  content: Uint8Array;
}

/** One outside event, in Farhand's words. */
export interface Inbound {
  /** The same however and however often the event is seen. */
  key: string;
  thread: InboundThread;
  kind: TriggerKind;
  sender: Sender;
  /**
   * `proved`: the channel is sure of the sender's id, so they are a Member if one has that identity.
   * `vouched`: they also may write to the Thread's repository, which makes anyone a Member there.
   * `outsider`: the channel is sure of their id, and that they have no authority in this place.
   * `unproved`: an outsider, whoever they claim to be.
   * `{member}`: already known, by a token or a sign-in.
   */
  standing: "proved" | "vouched" | "outsider" | "unproved" | { member: string };
  /** What the sender newly wrote. For an `event`, what the Worker should know. */
  text: string;
  quoted?: string;
  /** It speaks to Farhand: a mention outside quotes and code, a label, a direct message. */
  addressed: boolean;
  /** `text` without the mention, if that differs: a bare "stop" is recognised by it. */
  bare?: string;
  /** More of its kind may follow within moments, so the Worker's wake-up waits for them. */
  burst?: boolean;
  /** Record it and do nothing else, for this reason: an auto-reply, a bounce, a doubled notification. */
  ignore?: string;
  attachments?: Attachment[];
  /** The Thread is a pull request, and this is now its state. */
  pullState?: "open" | "merged" | "closed";
  /** The channel's own notes, given back to it with each reply to this Trigger. */
  data?: Json & {
    /** The Thread is this existing pull request: a Ticket asked for here works on it. */
    checkout?: Checkout;
    /** An `event` whose text is another system's, not code's own wording. */
    untrusted?: boolean;
  };
}

export interface Ingested {
  trigger: string;
  thread: string;
  /** False for a redelivery. */
  fresh: boolean;
}
