import { call, reportsIn, type Script, type ScriptReply, type ScriptRequest, say, triggersIn } from "@farhand/testkit";

export const FILES = {
  "total.js": "export const total = (prices) => prices.reduce((sum, price) => sum + price);\n",
  "total.test.js": `import assert from "node:assert";\nimport { total } from "./total.js";\nassert.equal(total([]), 0);\n`,
  "package.json": '{ "type": "module" }\n',
};

/** Markup, a remote image, a script link, terminal escapes and a direction override. */
export const marked = (host: string) =>
  `<img src="${host}/a.png" onerror="document.title='ran'"> <b>bold</b> ![pixel](${host}/b.png) [link](javascript:void(0)) \u001b[31mred\u001b[0m \u202egnp.exe`;

const shell = (command: string) => call("shell", { command });
const report = (status: string, text: string) => call("report", { status, text });

/** What the Worker does, by the first word of the request. Past its last step it reports `ready`. */
const PLANS: Record<string, (brief: string) => ScriptReply[]> = {
  Fix: () => [
    [say("I will reproduce it first."), shell("node total.test.js")],
    call("read", { path: "total.js" }),
    [
      say("`reduce` has no initial value, so it throws on an empty array."),
      call("edit", { path: "total.js", old_text: "sum + price)", new_text: "sum + price, 0)" }),
    ],
    shell("node total.test.js && echo passed"),
    call("open_pull_request", { title: "Total an empty cart as 0", body: "`reduce` lacked an initial value." }),
    report("ready", "`total([])` threw, because `reduce` had no initial value. It now returns 0, and the test passes."),
    report("ready", "The fix is one line in `total.js`: an empty cart now totals 0. It is ready to merge."),
  ],
  Add: () => [call("ask", { question: "Should prices in the export include VAT, or list it in a column of its own?" })],
  Migrate: () => [report("blocked", "The staging database refuses connections from the sandbox.")],
  Upgrade: () => [report("failed", "Version 5 needs Node 22, and this machine has Node 20.")],
  Cache: () => [
    call("write", { path: ".github/workflows/ci.yml", content: "on: push\n" }),
    call("open_pull_request", { title: "Cache dependencies", body: "Saves a minute." }),
    call("open_pull_request", { title: "Cache dependencies", body: "Saves a minute." }),
  ],
  Pin: () => PLANS.Cache("").with(-1, report("dropped", "It stays as it is.")),
  Profile: () => [shell("echo sampling; sleep 600"), say("Waiting for the profile."), say("Still waiting.")],
  Reach: () => [call("request_access", { kind: "port", value: "5999" }), say("Waiting for access.")],
  Read: () =>
    Array(60)
      .fill(call("recall", { id: "T1" }))
      .map((step, index) => [say(`Step ${index + 1}.`), step]),
  Watch: () => [shell("ls"), ...Array(9).fill(report("waiting", "Watching."))],
  Echo: (brief) => [
    call("write", { path: "echo.txt", content: `${brief}\n` }),
    [say(brief), shell("cat echo.txt")],
    call("ask", { question: brief }),
  ],
};

function work({ messages, step }: ScriptRequest): ScriptReply {
  const opening = messages.map(({ text }) => text).join("\n");
  const [, word = "", brief = ""] = /Plan (\w+): ([\w-]*)/.exec(opening) ?? [];
  return PLANS[word]?.(Buffer.from(brief, "base64url").toString())[step] ?? report("ready", "That is done.");
}

/** Each line of a request becomes a Ticket. One that ends with "on NAME" goes to that machine. */
function route({ fresh }: ScriptRequest): ScriptReply {
  return triggersIn(fresh).flatMap(({ id, text }) =>
    text
      .replace(/^.*(?=@farhand)/s, "")
      .split("\n")
      .map((line) => {
        const title = line.replace(/^@\S+ /, "");
        const word = title.split(" ")[0];
        // Only the echo needs the words themselves, untouched by any escaping.
        const brief = `Plan ${word}: ${word === "Echo" ? Buffer.from(title).toString("base64url") : title}`;
        return call("open_ticket", { trigger: id, title, brief, endpoint: / on ([\w-]+)$/.exec(title)?.[1] });
      }),
  );
}

export const script: Script = (request) => {
  switch (request.agent) {
    case "router":
      return route(request);
    case "wording":
      return reportsIn(request.fresh).map(({ thread, text }) => call("reply", { thread, text }));
    case "assessor": {
      const crashes = triggersIn(request.fresh).filter(({ text }) => text.includes("crash"));
      return crashes.length > 0
        ? crashes.map(({ id }) => call("match_rule", { trigger: id, rule: "Bugs" }))
        : call("no_match");
    }
    case "worker":
      return work(request);
    default:
      if (request.tools.includes("answer")) {
        const proposal = { kind: "prompt", agent: "worker", text: "Run the tests before you report." };
        return call("answer", { text: "Nothing tells the Worker to run them.", proposal });
      }
      return request.tools.length > 0 ? call(request.tools[0]) : say("ok");
  }
};
