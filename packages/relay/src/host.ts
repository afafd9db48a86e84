import type { Call, CallResult } from "@farhand/protocol";
import type { Tx } from "@farhand/store";
import type { CallRow, NewCall } from "./calls.ts";

export type Clearance =
  | { kind: "send"; workspace: Call["workspace"]; tokens?: Call["tokens"]; bundles?: Call["bundles"] }
  /** Not now. The Endpoint's queue is looked at again when that changes. */
  | { kind: "hold" }
  | { kind: "refuse"; reason: string };

export interface EndpointRef {
  id: string;
  teamId: string;
}

/** What the relay needs from the domain, of which it knows nothing. */
export interface RelayHost {
  /** Runs just before a Call is sent: rechecks its authority, and mints any token. */
  clear(call: NewCall & Pick<CallRow, "sessionId" | "journal">): Promise<Clearance>;
  /** Runs `write`, and in the same transaction draws the consequences of an Endpoint's change. */
  endpointChanged(endpoint: EndpointRef, write: (tx: Tx) => Promise<boolean>): Promise<boolean>;
  /** Likewise for a result that nothing on this replica was waiting for. `write` returns the Call as it was before. */
  callAnswered(teamId: string, result: CallResult, write: (tx: Tx) => Promise<CallRow | undefined>): Promise<void>;
  notice(endpoint: EndpointRef, notice: { id: string; ticket: string; text: string }): Promise<void>;
}
