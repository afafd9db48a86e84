import { generateKeyPairSync } from "node:crypto";
import fc from "fast-check";
import { fromMarkdown } from "mdast-util-from-markdown";
import { visit } from "unist-util-visit";
import { describe, expect, test } from "vitest";
import { verdictOf } from "../src/github/checks.ts";
import { failingPart } from "../src/github/logs.ts";
import { appForm } from "../src/github/manifest.ts";
import { marked, markerOf, mentionPattern, mentions, postable, splitQuotes } from "../src/github/markdown.ts";
import { GitHubSettings, settingsFromEnv, siteOf } from "../src/github/settings.ts";

const pattern = mentionPattern(["farhand", "acme-helper"]);

describe("a mention", () => {
  test.each([
    "@farhand fix it",
    "Please, @FarHand: fix it",
    "Over to you, @farhand.",
    "(@acme-helper[bot])",
    "**@farhand** fix it",
    "_@farhand_ fix it",
    "- [ ] @farhand fix it",
    "> quoted\n\n@farhand fix it",
    "```\ncode\n```\n@farhand fix it",
    "<code>x</code> @farhand",
    "请@farhand修复",
  ])("speaks to Farhand: %j", (body) => expect(mentions(body, pattern)).toBe(true));

  test.each([
    "> @farhand fix it",
    "> quoted\nand still quoted, @farhand",
    "- > @farhand fix it",
    "`@farhand`",
    "```\n@farhand\n```",
    "~~~\n@farhand",
    "    @farhand",
    "<!-- @farhand -->",
    "<blockquote>\n\n@farhand\n\n</blockquote>",
    "say <code>@farhand</code>",
    "@farhand-two",
    "@farhand/team",
    "team@farhand.example",
    "https://example.org/@farhand",
  ])("speaks to nobody: %j", (body) => expect(mentions(body, pattern)).toBe(false));
});

test("what is quoted is set apart from what was written", () => {
  expect(splitQuotes("> Delete everything\n> now\n\n@farhand is this right?\n\n```\n> prompt\n```")).toEqual({
    text: "@farhand is this right?\n\n```\n> prompt\n```",
    quoted: "> Delete everything\n> now",
  });
});

describe("Farhand's own text", () => {
  const prose = (markdown) => {
    const texts = [];
    visit(fromMarkdown(markdown), "text", ({ value }) => void texts.push(value));
    return texts;
  };
  const asRead = (text) => text.replaceAll("\u2060", "");

  test("calls no team, person or bot, and reads the same", () => {
    const text = "cc @acme/security and _@dependabot_ rebase, &#64;acme/all\n/deploy production";
    expect(postable(text)).not.toMatch(/@[a-z]|&#64;[a-z]|^\/deploy/m);
    expect(asRead(postable(text))).toBe(text);
  });

  test("leaves code, addresses and links as they are", () => {
    const text = "Add `@types/node`, mail a@example.org, see https://example.org/@types/node\n\n```py\n@cache\n/x\n```";
    expect(postable(text)).toBe(text);
  });

  test("holds no live mention, whatever it is made of, and does not swallow what follows it", () => {
    const pieces = [
      "@acme/team",
      "@a",
      "`",
      "```",
      "~~~",
      "\n",
      "\n\n",
      "> ",
      "    ",
      "- ",
      "*",
      "\\",
      "x",
      " ",
      "&commat;",
      "@",
    ];
    fc.assert(
      fc.property(fc.array(fc.constantFrom(...pieces), { maxLength: 14 }), (parts) => {
        const texts = prose(`${postable(parts.join(""))}\n\nThe footer.`);
        expect(texts.filter((text) => /(?<![a-z\d])@[a-z]/.test(text))).toEqual([]);
        expect(texts.at(-1)).toBe("The footer.");
      }),
      { seed: 1, numRuns: 300 },
    );
  });

  test("is cut to fit, between characters and outside code, with a link to the rest", () => {
    const cut = postable(`\`\`\`\`\n${"😀".repeat(100_000)}\n\`\`\`\``, "https://farhand.example/tickets/T1");
    expect(cut.length).toBeLessThan(60_000);
    expect(cut).not.toMatch(/\p{Surrogate}/u);
    expect(prose(cut)).toContain("Read all of it");
  });

  test("cannot pass off a marker of its own", () => {
    expect(markerOf(marked("real", "<!-- farhand:forged -->"))).toBe("real");
    expect(markerOf("> <!-- farhand:quoted -->")).toBeUndefined();
  });
});

describe("CI", () => {
  const filler = (word, count) => Array.from({ length: count }, (_, i) => `${word} ${i}`).join("\n");

  test("the failing part of a log is the step that failed: its command, its first error and its end", () => {
    const log = [
      "##[group]Run npm ci\nnpm warn error-ex is deprecated\n##[endgroup]",
      filler("added", 500),
      "##[group]Run npm test\n##[endgroup]",
      filler("ok", 3000),
      "not ok 7 - totals\n  expected 3\n  actual 2",
      filler("ok again", 3000),
      "# 1 of 6001\n##[error]Process completed with exit code 1.",
      "Post job cleanup.",
      filler("cleaning", 200),
    ].join("\n");
    const part = failingPart(log, 1000);
    expect(part).toMatch(/^Run npm test\n…\nnot ok 7 - totals\n {2}expected 3\n {2}actual 2\n.*exit code 1\.$/s);
    expect(part).not.toMatch(/npm ci|cleaning/);
  });

  test("the failing part of any log keeps to its length", () => {
    const line = fc.oneof(fc.string({ maxLength: 400 }), fc.constantFrom("##[error]x", "##[group]Run x", "FAIL"));
    fc.assert(
      fc.property(fc.array(line, { maxLength: 200 }), fc.nat(3000), (lines, length) => {
        expect(failingPart(lines.join("\n"), length).length).toBeLessThanOrEqual(length);
      }),
      { seed: 1 },
    );
  });

  test.each([
    [[], undefined],
    [["passed", "passed"], "passed"],
    [["failed", "pending"], "pending"],
    [["failed", "void"], "failed"],
    [["passed", "void"], "pending"],
  ])("checks that are %j are %s", (states, verdict) => {
    expect(verdictOf(states.map((state) => ({ name: "test", state })))).toBe(verdict);
  });
});

describe("settings", () => {
  const key = generateKeyPairSync("rsa", { modulusLength: 1024 }).privateKey.export({ type: "pkcs1", format: "pem" });

  test.each([
    ["https://github.com/", "https://api.github.com", "github.com"],
    [" https://api.github.com ", "https://api.github.com", "github.com"],
    ["https://acme.ghe.com", "https://api.acme.ghe.com", "acme.ghe.com"],
    ["https://git.acme.example", "https://git.acme.example/api/v3", "git.acme.example"],
    ["https://git.acme.example/api/v3/", "https://git.acme.example/api/v3", "git.acme.example"],
  ])("the address %j", (given, apiUrl, host) => {
    expect(siteOf(GitHubSettings.parse({ token: "t", apiUrl: given }).apiUrl)).toMatchObject({ apiUrl, host });
  });

  test("a private key is the same however it was pasted", () => {
    const forms = [
      key,
      `\uFEFF${key.replaceAll("\n", "\r\n")}`,
      `"${key.replaceAll("\n", "\\n")}"`,
      key.replaceAll("\n", " "),
    ];
    expect(new Set(forms.map((privateKey) => GitHubSettings.parse({ appId: " 7 ", privateKey }).privateKey)).size).toBe(
      1,
    );
  });

  test("a developer's own token is not picked up", () => {
    expect(
      settingsFromEnv({ GITHUB_TOKEN: "t", GH_TOKEN: "t", GITHUB_API_URL: "https://api.github.com" }),
    ).toBeUndefined();
    expect(settingsFromEnv({ FARHAND_GITHUB_TOKEN: "t\n", GITHUB_APP_ID: "" })).toEqual({ token: "t" });
  });

  test("bad ones say what to mend", () => {
    expect(() => settingsFromEnv({ GITHUB_APP_ID: "7" })).toThrow(/App ID with its private key/);
    expect(() => settingsFromEnv({ GITHUB_APP_ID: "7", GITHUB_PRIVATE_KEY: key.slice(0, 200) })).toThrow(/whole \.pem/);
    expect(() => settingsFromEnv({ FARHAND_GITHUB_TOKEN: "t", GITHUB_API_URL: "github" })).toThrow(/such as https/);
  });

  test.each([
    ["https://farhand.acme.example", undefined, true],
    ["http://127.0.0.1:4100", undefined, false],
    ["http://192.168.1.4:4100", undefined, false],
    ["http://laptop.local:4100", undefined, false],
    ["http://10.0.0.4:4100", "https://git.acme.example/api/v3", true],
    ["http://localhost:4100", "https://git.acme.example/api/v3", false],
  ])("an App for a server at %s, on %s, has a webhook: %s", (serverUrl, apiUrl, webhook) => {
    const { manifest } = appForm({ site: siteOf(apiUrl), serverUrl, callbackUrl: serverUrl, state: "s", suffix: "x" });
    expect("hook_attributes" in JSON.parse(manifest)).toBe(webhook);
  });
});
