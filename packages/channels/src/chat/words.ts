export interface Words {
  text: string;
  quoted: string;
  /** Farhand is mentioned outside quotes and code. */
  mentioned: boolean;
  /** `text` without that mention. */
  bare: string;
}

/** How one service writes a message. */
export interface Dialect {
  /** Matches a block of code, with no group; or a quote, with its text in a group. */
  blockOrQuote: RegExp;
  unmention(prose: string): string;
  /** Turns the service's markup into what a reader sees. */
  spell(text: string): string;
}

export const CODE = /(```[\s\S]*?```|`[^`\n]+`)/g;

/** Splits a message into the sender's own words and what they quote. */
export function readWords(message: string, { blockOrQuote, unmention, spell }: Dialect): Words {
  const quotes: string[] = [];
  const own = message.replace(/\r\n?/g, "\n").replace(blockOrQuote, (match, ...groups: unknown[]) => {
    if (match.startsWith("```")) return match;
    quotes.push(String(groups.find((group) => group !== undefined)));
    return "";
  });
  const bare = own
    .split(CODE)
    .map((part, index) => (index % 2 === 0 ? unmention(part) : part))
    .join("");
  const shown = (text: string): string => spell(text).trim();
  return { text: shown(own), quoted: shown(quotes.join("\n")), mentioned: bare !== own, bare: shown(bare) };
}
