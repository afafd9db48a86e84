import path from "node:path/posix";
import variant from "@jitl/quickjs-singlefile-mjs-release-sync";
import { newQuickJSWASMModuleFromVariant, shouldInterruptAfterDeadline } from "quickjs-emscripten-core";

export type Files = Record<string, string>;

const LIMIT_MS = 3000;
const MEMORY_BYTES = 32_000_000;
const STACK_BYTES = 100_000;
const MAX_OUTPUT = 10_000;

const GLOBALS = `
  const show = (value) => (typeof value === "string" ? value : JSON.stringify(value));
  globalThis.console = { log: (...values) => print(values.map(show).join(" ")) };
  globalThis.assertEqual = (actual, expected) => {
    const [got, wanted] = [JSON.stringify(actual), JSON.stringify(expected)];
    if (got !== wanted) throw new Error("Expected " + wanted + ", but got " + got);
  };`;

/** Runs a module in QuickJS, inside WebAssembly. It can import `files` and print, and reaches nothing else. */
export async function runModule(files: Files, entry: string): Promise<{ ok: boolean; output: string }> {
  // An instance for each run, which the garbage collector frees whole, whatever state the code left it in.
  const runtime = (await newQuickJSWASMModuleFromVariant(variant)).newRuntime();
  runtime.setMemoryLimit(MEMORY_BYTES);
  runtime.setMaxStackSize(STACK_BYTES);
  runtime.setInterruptHandler(shouldInterruptAfterDeadline(Date.now() + LIMIT_MS));
  runtime.setModuleLoader(
    (name) => (Object.hasOwn(files, name) && files[name]) || { error: new Error(`Cannot find module ${name}`) },
    (from, name) => path.join(path.dirname(from), name),
  );
  const vm = runtime.newContext();
  let output = "";
  const print = vm.newFunction("print", (text) => {
    if (output.length < MAX_OUTPUT) output += `${vm.getString(text).slice(0, MAX_OUTPUT)}\n`;
  });
  vm.setProp(vm.global, "print", print);

  try {
    vm.unwrapResult(vm.evalCode(GLOBALS));
    const result = vm.unwrapResult(vm.evalCode(`import ${JSON.stringify(`./${entry}`)};`, "-", { type: "module" }));
    runtime.executePendingJobs();
    const state = vm.getPromiseState(result);
    if (state.type === "pending") throw new Error("It never finished.");
    vm.unwrapResult(state);
    return { ok: true, output };
  } catch (error) {
    return { ok: false, output: `${output}${String(error).slice(0, MAX_OUTPUT)}\n` };
  }
}
