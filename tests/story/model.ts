import { call, say } from "@farhand/testkit";
import { report, route, shell, word } from "../agents/script.ts";

/** The Worker's answers. Each follows from what it was really shown, so a wrong result stops the story. */
function work({ fresh, step }, firstCommand) {
  const edit = (old_text, new_text) => call("edit", { path: "price.js", old_text, new_text });
  const propose = () =>
    call("open_pull_request", { title: "Treat the discount as a percentage", body: "It was used as a fraction." });
  if (step === 0) return shell(firstCommand);
  if (fresh.includes("Goes on as job") && !fresh.includes("<job")) return say("Waiting for the tests.");
  if (/fail 1/.test(fresh))
    return [edit("price * percent", "(price * percent) / 100"), shell("node --test; cat runs.log")];
  if (fresh.includes("round to cents")) {
    return [edit("price - (price * percent) / 100", "Math.round(price * (100 - percent)) / 100"), shell("node --test")];
  }
  if (/pass 1/.test(fresh)) return propose();
  if (fresh.includes("Opened http"))
    return report("ready", "The percentage was used as a fraction. It is now divided by 100, and the test passes.");
  if (fresh.includes("Updated http")) return report("ready", "Prices are now rounded to cents. The test still passes.");
  if (fresh.includes("Committed to")) return report("ready", "Fixed.");
  throw new Error(`The script has no answer to: ${fresh}`);
}

export const script =
  (firstCommand = "echo ran >> runs.log; node --test") =>
  (request) =>
    ({ router: route, wording: word, worker: () => work(request, firstCommand) })[request.agent](request);
