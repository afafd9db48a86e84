import type { Connection } from "./channel.ts";

type Method = Exclude<keyof Connection, "forge">;

/** A Connection whose code, and with it a heavy SDK, is loaded when one of these methods is first called. */
export function lazily<Name extends Method>(
  methods: Name[],
  load: () => Promise<Required<Pick<Connection, NoInfer<Name>>>>,
): Required<Pick<Connection, Name>> {
  let loaded: ReturnType<typeof load> | undefined;
  const forward = (name: Name) => async (argument: never) => {
    loaded ??= load();
    return ((await loaded)[name] as (argument: never) => unknown)(argument);
  };
  return Object.fromEntries(methods.map((name) => [name, forward(name)])) as Required<Pick<Connection, Name>>;
}
