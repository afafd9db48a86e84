/** Text from the server or a model, made harmless for the owner's terminal: no escape codes, no reordering. */
export function printable(text: string): string {
  return text.replace(/[^\P{Cc}\n\t]|[\u202a-\u202e\u2066-\u2069]/gu, "\ufffd");
}
