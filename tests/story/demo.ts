import { play, setStage } from "./story.ts";

console.log(`A demo on a SCRIPTED MODEL and a LOCAL STAND-IN FOR GITHUB: no account, key or network is used.
The server, its database, the daemon, its sandbox, git and the tests that it runs are real.
`);
const began = Date.now();
const seconds = () => ((Date.now() - began) / 1000).toFixed(1).padStart(5);
line("demo", "starts a server with a new database, and enrols a machine…");
const stage = await setStage();
let shown = 0;

function tell(who, text) {
  const requests = stage.model.requests.slice(shown);
  shown += requests.length;
  for (const { messages } of requests.filter(({ agent }) => agent === "worker")) {
    for (const call of messages.findLast(({ role }) => role === "assistant")?.calls ?? []) {
      const { command, path, title, status } = JSON.parse(call.arguments);
      const result = messages.findLast(({ callId }) => callId === call.id).text;
      const tests = /(pass|fail) [1-9]\d*/.exec(result)?.[0];
      if (!status) line("Worker", `${call.name}: ${command ?? path ?? title}${tests ? `  → ${tests}` : ""}`);
    }
  }
  line(who, text);
}

function line(who, text) {
  console.log(`${seconds()} s  ${who.padEnd(10)}  ${text.replace(/\n+/g, `\n${" ".repeat(21)}`)}`);
}

try {
  await play(stage, { tell });
  console.log(`\nprice.js on main is now:\n\n${stage.repository.file("price.js")}`);
} finally {
  await stage.close();
}
