import { hasRiskyEscape, isObject, parseJson, wellFormed } from "@farhand/protocol";
import type { AnswerMessage, Image, InputMessage, Message, ResultMessage, ToolCall } from "./model.ts";
import type { Turn, TurnCall } from "./wire.ts";

export interface Reader {
  /** Whose opaque fields may be replayed. */
  provider: string;
  /** The call ids that the format allows. */
  idPattern: RegExp;
  /** Whether an image or an opaque field has been refused. */
  refuses(part: object): boolean;
}

const IMAGE_TYPES = new Set(["image/png", "image/jpeg", "image/gif", "image/webp"]);

/** A turn depends only on the messages up to it, so a request's prefix stays the same as the log grows. */
export function toTurns(messages: readonly Message[], reader: Reader): Turn[] {
  const wireIds = new Map<string, string>();
  const taken = new Set<string>();

  function toCall(call: ToolCall): TurnCall {
    const { providerId = "" } = call;
    const usable = reader.idPattern.test(providerId) && !taken.has(providerId);
    const id = usable ? providerId : `call_${call.id.replace(/\W/g, "").slice(-32)}`;
    taken.add(id);
    wireIds.set(call.id, id);
    // Servers check the history too, and would refuse a broken call for ever. Its result says what was wrong.
    const name = call.name.replace(/[^\w-]/g, "_").slice(0, 64) || "unnamed";
    const input = parseJson(call.arguments);
    if (!isObject(input)) return { id, name, arguments: "{}", input: {} };
    const json = hasRiskyEscape(call.arguments) ? JSON.stringify(input) : wellFormed(call.arguments);
    return { id, name, arguments: json, input };
  }

  function toAnswer({ text, calls, opaque }: AnswerMessage): Turn[] {
    // An empty turn may be given but not sent back.
    if (calls.length === 0 && text.trim() === "") return [];
    const own = opaque?.provider === reader.provider && !reader.refuses(opaque);
    return [
      { kind: "answer", text: wellFormed(text), calls: calls.map(toCall), opaque: own ? opaque.value : undefined },
    ];
  }

  return messages.flatMap((message): Turn[] => {
    if (message.kind === "answer") return toAnswer(message);
    if (message.kind === "input") return [{ kind: "input", ...content(message, reader) }];
    const call = wireIds.get(message.call) ?? message.call;
    return [{ kind: "result", call, isError: message.isError ?? false, ...content(message, reader) }];
  });
}

function content(message: InputMessage | ResultMessage, reader: Reader): { text: string; images: Image[] } {
  const all = message.images ?? [];
  const images = all.filter((image) => IMAGE_TYPES.has(image.mediaType) && !reader.refuses(image));
  const note = images.length < all.length ? `\n[${all.length - images.length} image(s) cannot be shown to you]` : "";
  const text = wellFormed(message.text) + note;
  return { text: /\S/.test(text) ? text : "(empty)", images };
}

export function dataUrl({ mediaType, data }: Image): string {
  return `data:${mediaType};base64,${data}`;
}
