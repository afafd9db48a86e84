import { describe, expect, onTestFinished, test } from "vitest";
import { listen } from "../support/servers.ts";
import {
  allowed,
  curl,
  ENV,
  grantSecret,
  machine,
  otherVault,
  proxied,
  SECRET,
  ticket,
  vault,
  waiting,
} from "./scene.ts";

describe("secrets", () => {
  test("a secret reaches one header at its host, and the sandbox never holds it", async () => {
    await grantSecret();
    const hostile = ticket();
    const everywhere = '-H "Authorization: Bearer $VAULT_TOKEN" -H "X-Other: $VAULT_TOKEN" -d "$VAULT_TOKEN"';
    expect(await hostile.sh(curl(`${vault.url}/$VAULT_TOKEN`, everywhere))).toBe("hello");
    const { headers, ...rest } = vault.requests.at(-1) ?? {};
    expect(headers?.authorization).toBe(`Bearer ${SECRET}`);
    expect(JSON.stringify([rest, { ...headers, authorization: "" }])).not.toContain(SECRET);
    await hostile.sh(curl(vault.url, '-u "maintainer:$VAULT_TOKEN"'));
    expect(vault.requests.at(-1)?.headers.authorization).toBe(`Basic ${btoa(`maintainer:${SECRET}`)}`);

    for (const { url } of [otherVault, allowed]) expect(await hostile.sh(curl(url, everywhere))).toBe("hello");
    expect(JSON.stringify([otherVault.requests, allowed.requests])).not.toContain(SECRET);
    // Reversed, so that masking cannot be what hides it.
    const held = await hostile.sh(
      `{ env; cat /proc/[0-9]*/environ /proc/[0-9]*/cmdline; grep -rh made-up ~ /tmp; } 2>&1 | grep -ao 'made-up[a-z0-9-]*' | sort -u | rev`,
    );
    expect(held).toContain([...ENV].reverse().join(""));
    expect(held).not.toContain([...SECRET].reverse().join(""));
    expect(await hostile.sh(curl(`${vault.url}/echo`, everywhere))).toBe("Bearer «hidden:VAULT_TOKEN»");
    expect((await hostile.do({ tool: "write", path: "out", content: "«hidden:VAULT_TOKEN»" })).status).toBe("error");
  });

  test("a copied .env is read masked and written back whole", async () => {
    const worker = ticket();
    const { text } = await worker.do({ tool: "read", path: ".env" });
    expect(text).toBe("API_KEY=«hidden:API_KEY»\nPORT=3000");
    await worker.do({ tool: "write", path: ".env", content: `${text.replace("3000", "4000")}\n` });
    await worker.do({
      tool: "edit",
      path: ".env",
      oldText: "API_KEY=«hidden:API_KEY»",
      newText: "KEY=«hidden:API_KEY»",
    });
    expect(await worker.sh(`cat >.env <<EOF\n${text}\nEOF`)).toContain("Not run");
    expect((await worker.do({ tool: "write", path: "example.env", content: text })).status).toBe("error");
    expect(Buffer.from(await worker.sh("base64 <.env"), "base64").toString()).toBe(`KEY=${ENV}\nPORT=4000\n`);
    expect((await worker.push()).pushed?.commits).toBe(0);
  });

  test("once a Ticket has read outsiders' text it has no secret, copied file or port, and cannot go back", async () => {
    await grantSecret();
    const worker = ticket();
    const approved = await listen();
    onTestFinished(approved.close);
    await worker.do({ tool: "request_access", kind: "port", value: String(approved.port) });
    await machine.must("approve", (await waiting(worker))[0].id);
    const reach = [allowed, vault, approved].map(({ url }) => proxied(url)).join("; ");
    const probe = `cat .env; echo "[$VAULT_TOKEN]"; ${reach}`;
    expect(await worker.sh(probe)).toMatch(/PORT=3000.*placeholder.*hellohellohello/s);
    for (const untrusted of [true, false]) {
      worker.workspace.untrusted = untrusted;
      expect(await worker.sh(probe)).not.toMatch(/PORT=3000|placeholder|hello/);
    }
  });
});
