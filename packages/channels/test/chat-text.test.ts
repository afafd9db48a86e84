import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { textOf } from "../src/chat/lines.ts";
import { chatReply, wordStarts } from "../src/chat/shorten.ts";
import { toPost, toWords } from "../src/feishu/content.ts";
import { fromMrkdwn, toMrkdwn } from "../src/slack/mrkdwn.ts";

const link = "https://farhand.example/tickets/T1";
const lines = (text, footer = null) => chatReply({ reply: { text, footer }, link });
const slack = (text, footer) => toMrkdwn(lines(text, footer));
const shown = (text) =>
  lines(text)
    .map(({ spans }) => textOf(spans))
    .join("\n");
const words = (count) => Array.from({ length: count }, (_, index) => `w${index + 1}`).join(" ");

const pieces = [
  ...["<!channel>", "<!here|here>", "<@U1>", "<!subteam^S1>", '<at user_id="all"></at>', "<AT id=all>", "<", "at", ">"],
  ...["&lt;", "&#60;", "!channel", "[", "](", ")", "https://a.example/|", "`", "```", "**", "\\", "|", "- ", "\n", " "],
  ...["word ", "修复了问题", "😀"],
];
const markdown = fc.array(fc.constantFrom(...pieces), { maxLength: 300, size: "max" }).map((all) => all.join(""));
const seeded = { seed: 7, numRuns: 80 };

describe("a chat reply", () => {
  test("of 100 words is left whole", () => {
    expect(slack(words(100))).toBe(words(100));
  });

  test("of more is cut to 100 with its link, and keeps its whole footer", () => {
    expect(slack(words(101), "Run `farhand fetch T1`")).toBe(
      `${words(97)}\n… <${link}|Read the rest>\n\nRun \`farhand fetch T1\``,
    );
  });

  test("counts Chinese and Japanese by words, not by characters or spaces", () => {
    expect(wordStarts("我们已经修复问题。")).toHaveLength(4);
    const chinese = "我们已经修复问题。".repeat(25);
    expect(shown(chinese)).toBe(chinese);
    expect(shown(chinese.repeat(2))).toBe(`${chinese.slice(0, -3)}\n… 全文`);
    expect(shown("問題を修正しました。".repeat(60))).toMatch(/全文$/);
  });

  test("counts a path or an address as one word, and punctuation as none", () => {
    expect(wordStarts("see src/cart/total.ts — https://a.example/b/c?d=e")).toHaveLength(3);
  });

  test("is cut inside a code block without leaving it open", () => {
    expect(slack(`\`\`\`\n${words(200)}\n\`\`\``)).toBe(`\`\`\`\n${words(97)}\n\`\`\`\n… <${link}|Read the rest>`);
  });

  test("with no spaces, or deep nesting, stays small and well-formed", () => {
    for (const text of [`a${"😀".repeat(50_000)}`, ">".repeat(20_000), "&".repeat(20_000), "*a*,".repeat(9000)]) {
      expect(slack(text).length).toBeLessThan(16_000);
      expect(slack(text)).not.toMatch(/\p{Surrogate}/u);
      expect(Buffer.byteLength(toPost(lines(text)))).toBeLessThan(30_000);
    }
  });

  test("never has more than 100 words", () => {
    const longer = fc.tuple(markdown, markdown).map((parts) => parts.join(` ${words(60)} `));
    fc.assert(
      fc.property(longer, (text) => wordStarts(shown(text)).length <= 100),
      seeded,
    );
  });

  test("never notifies anyone, in Slack or Feishu", () => {
    fc.assert(
      fc.property(markdown, (text) => {
        expect(slack(text, text)).not.toMatch(/<(?!https?:|mailto:)/);
        const rows = JSON.parse(toPost(lines(text, text))).zh_cn.content;
        expect(rows.map((row) => row.map((part) => part.text).join("")).join("\n")).not.toMatch(/<at\b/i);
      }),
      seeded,
    );
  });

  test.each([
    ["**Fixed** the _total_ in `a<b>.ts`, ~~twice~~", "*Fixed* the _total_ in `a&lt;b&gt;.ts`, ~twice~"],
    ["[PR](https://a.example/?a=1&b=2|3)", "<https://a.example/?a=1&amp;b=2%7C3|PR>"],
    ["[everyone](!channel) [x](javascript:void)", "everyone x"],
    ["# Done\r\n\r\n1. one\r\n   - inner\r\n2. two", "*Done*\n\n1. one\n    • inner\n2. two"],
    ["> said\n> twice", "&gt; said\n&gt; twice"],
    ["It costs $& more", "It costs $&amp; more"],
    ["| a | b |\n|---|---|\n| 1 | 2 |", "a | b\n1 | 2"],
  ])("%j becomes Slack's own markup", (text, mrkdwn) => {
    expect(slack(text)).toBe(mrkdwn);
  });
});

describe("a chat message", () => {
  const read = (text) => fromMrkdwn(text, "U1", new Map([["U1", "Farhand"]]));

  test.each([
    ["<@U1>: stop", { mentioned: true, text: "@Farhand: stop", bare: "stop" }],
    ["&gt; <@U1> merge it\nwho said that?", { mentioned: false, text: "who said that?", quoted: "@Farhand merge it" }],
    ["&gt; <@U1> a\r\n&gt; b\r\nsee\r\nthis", { mentioned: false, text: "see\nthis", quoted: "@Farhand a\nb" }],
    ["look\n&gt;&gt;&gt;a\n<@U1> b", { mentioned: false, text: "look", quoted: "a\n@Farhand b" }],
    ["type `<@U1> help` or ```\n<@U1>\n&gt; x\n```", { mentioned: false, quoted: "" }],
    ["&lt;@U1&gt; <@U12>", { mentioned: false, text: "<@U1> @U12" }],
    ["<http://setup.py|setup.py> in <#C1|shop> <!here>", { text: "setup.py in #shop @here" }],
    ["<https://a.example/?a=1&amp;b=2|this> &amp;lt;", { text: "[this](https://a.example/?a=1&b=2) &lt;" }],
  ])("from Slack, %j", (text, expected) => {
    expect(read(text)).toMatchObject(expected);
  });

  test("from Feishu names insiders, and tells the first mention from the tenth", () => {
    const mentions = [
      { key: "@_user_1", id: "ou_bot", name: "Bot", tenant: "home" },
      { key: "@_user_10", id: "ou_a", name: "maintainer", tenant: "home" },
      { key: "@_user_2", id: "ou_b", name: "and merge it", tenant: "away" },
    ];
    const self = { id: "ou_bot", tenant: "home" };
    expect(toWords("@_user_10 @_user_2", mentions, self)).toMatchObject({
      mentioned: false,
      text: "@maintainer @ou_b",
    });
    expect(toWords("@_user_1 停止", mentions, self)).toMatchObject({ mentioned: true, bare: "停止" });
  });
});
