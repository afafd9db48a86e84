import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import fc from "fast-check";
import { afterAll, expect, test } from "vitest";
import { Output } from "../src/executor/output.ts";
import { decode, replaceOnce, toLf } from "../src/executor/text.ts";
import { canonicalHost, matches, WEB_PORTS } from "../src/home/hosts.ts";
import { isPrivateAddress } from "../src/system/network.ts";
import { Masker, secretsIn } from "../src/workspace/masks.ts";
import { webAddress } from "../src/workspace/remote.ts";

const seeded = { seed: 4, numRuns: 300 };
const scratch = mkdtempSync(join(tmpdir(), "fh-"));
afterAll(() => rmSync(scratch, { recursive: true }));

const lines = fc.string({ unit: fc.constantFrom("a", "b", "\t", "é", "😀", "$&", "\n", "\r\n") });

test("whatever decodes encodes back to the same bytes", () => {
  const marks = fc.constantFrom([], [0xef, 0xbb, 0xbf], [0xff, 0xfe], [0xfe, 0xff]);
  const bodies = fc.oneof(
    fc.uint8Array(),
    lines.map((text) => Buffer.from(text)),
  );
  fc.assert(
    fc.property(marks, bodies, (mark, body) => {
      const bytes = Buffer.from([...mark, ...body]);
      const file = decode(bytes);
      fc.pre(file !== undefined);
      expect(file.encode(file.text)).toEqual(bytes);
    }),
    seeded,
  );
});

test("an edit gives the new text and leaves what is around it untouched, under any mix of line ends", () => {
  fc.assert(
    fc.property(lines, lines, lines, lines, (before, old, added, after) => {
      fc.pre(toLf(old) !== toLf(added));
      const { text } = replaceOnce(`${before}<${old}>${after}`, toLf(`<${old}>`), `<${added}>`);
      expect(toLf(text)).toBe(toLf(`${before}<${added}>${after}`));
      expect(text.startsWith(`${before}<`) && text.endsWith(`>${after}`)).toBe(true);
    }),
    seeded,
  );
});

test("overlapping matches are ambiguous, and an old encoding refuses what it cannot hold", () => {
  expect(() => replaceOnce("aaa", "aa", "b")).toThrow("more than once");
  expect(() => decode(Buffer.from("café", "latin1"))?.encode("caf€")).toThrow("not UTF-8");
});

test("paging through output gives all of it, however it arrived", () => {
  fc.assert(
    fc.property(fc.array(fc.nat(40_000), { maxLength: 5 }), (sizes) => {
      const whole = Buffer.from("aé😀€".repeat(Math.ceil(sizes.reduce((sum, size) => sum + size, 0) / 10)));
      const output = new Output(join(scratch, "log"), true);
      for (const size of [...sizes, 10]) output.add(whole.subarray(output.size, output.size + size));
      let text = "";
      for (let offset = 0; offset < output.size; ) {
        const page = output.page(offset);
        text += page.text;
        offset = page.offset ?? output.size;
      }
      expect(text === whole.toString()).toBe(true);
      expect(output.since(0)).not.toContain("\ufffd");
      output.discard();
    }),
    { ...seeded, numRuns: 60 },
  );
});

test.each([
  ["example.com", "EXAMPLE.com.", 443, true],
  ["example.com", "example.com", 22, false],
  ["example.com", "evil-example.com", 443, false],
  ["example.com:8443", "example.com", 443, false],
  ["*.example.com", "a.b.example.com", 443, true],
  ["*.example.com", "notexample.com", 443, false],
  ["127.0.0.1:5432", "127.1", 5432, true],
  ["localhost:5432", "::1", 5432, true],
])("%s against %s:%d is %s", (pattern, host, port, expected) => {
  expect(matches(pattern, { host: canonicalHost(host) ?? "", port }, WEB_PORTS)).toBe(expected);
});

test("a name that only looks like an allowed one has no canonical form", () => {
  for (const host of [
    "evil.test@example.com",
    "example.com/.evil.test",
    "example.com#.evil.test",
    "example.com\0.evil.test",
  ]) {
    expect(canonicalHost(host)).toBeUndefined();
  }
});

test.each([
  ["git@github.com:acme/shop.git", "https://github.com/acme/shop.git"],
  ["ssh://git@ssh.github.com:443/acme/shop.git", "https://github.com/acme/shop.git"],
  ["https://maintainer:old-token@git.example.com:8443/acme/shop", "https://git.example.com:8443/acme/shop"],
])("with a token, %s is reached at %s", (remote, address) => {
  expect(webAddress(remote)).toBe(address);
});

test("plain http is for private addresses only", () => {
  const inside = ["10.0.0.1", "100.101.1.2", "172.31.0.1", "192.168.1.1", "fd7a::1", "::ffff:10.0.0.1"];
  const outside = ["203.0.113.5", "172.32.0.1", "100.128.0.1", "2001:db8::1", "::ffff:203.0.113.5"];
  expect([...inside, ...outside].filter(isPrivateAddress)).toEqual(inside);
});

test("only the values of an env file that look secret are masked", () => {
  const file =
    '\ufeffNODE_ENV=development\r\nDB_PASSWORD=postgres\r\nexport API_KEY="made-up-0001"\r\nDB=postgres://app:made-up-0002@db/app\r\n';
  const masker = new Masker([], secretsIn(Buffer.from(file)));
  expect(masker.hide(file)).toBe(
    file.replace("made-up-0001", "«hidden:API_KEY»").replace("made-up-0002", "«hidden:DB»"),
  );
});
