import { ModelError } from "@farhand/loop";
import { parseJson } from "@farhand/protocol";

const ATTEMPTS = 3;

/** A tool whose parameters are all text. A `final` one needs no further request, which spares the baselines many. */
export const tool = (name, description, parameters, run, final = false) => ({
  spec: {
    name,
    description,
    parameters: {
      type: "object",
      properties: Object.fromEntries(parameters.map((each) => [each, { type: "string" }])),
      required: parameters,
    },
  },
  run,
  final,
});

/** The plainest agent loop: in memory, append-only so that the cache hits, and taking all waiting input at once. */
export class Agent {
  #messages = [];
  #inbox = [];
  #stop = new AbortController();
  /** While it runs: resolves to its last words. */
  turn;

  constructor({ model, name, system, tools, usage, clock }) {
    Object.assign(this, { model, name, system, tools, usage, clock });
  }

  give(text) {
    this.#inbox.push(text);
    this.turn ??= this.#run().catch((error) => {
      if (!this.#stop.signal.aborted) console.error(`  The baseline's ${this.name} failed: ${error.message}`);
      this.turn = undefined;
    });
    return this.turn;
  }

  stop() {
    this.#stop.abort();
  }

  async #run() {
    const { signal } = this.#stop;
    for (;;) {
      if (this.#inbox.length > 0) this.#messages.push({ kind: "input", text: this.#inbox.splice(0).join("\n") });
      const answer = await this.#ask(signal);
      const tools = answer.calls.map(({ name }) => this.tools.find(({ spec }) => spec.name === name));
      const texts = await Promise.all(
        answer.calls.map(
          (call, index) => tools[index]?.run(parseJson(call.arguments) ?? {}, signal) ?? "No such tool.",
        ),
      );
      this.#messages.push(
        answer,
        ...answer.calls.map(({ id }, index) => ({ kind: "result", call: id, text: texts[index] })),
      );
      if (this.#inbox.length > 0 || tools.some((each) => !each?.final)) continue;
      this.turn = undefined;
      return answer.text;
    }
  }

  async #ask(signal, attempt = 1) {
    const { model, name, system } = this;
    const request = {
      system,
      tools: this.tools.map(({ spec }) => spec),
      messages: this.#messages,
      cacheKey: name,
      signal,
    };
    try {
      const { answer, usage } = await this.clock.track(model.complete(request));
      this.usage.push({ agent: name, ...usage });
      return answer;
    } catch (error) {
      if (!(error instanceof ModelError) || attempt === ATTEMPTS) throw error;
      return this.#ask(signal, attempt + 1);
    }
  }
}
