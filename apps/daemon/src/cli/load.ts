type Commands = typeof import("../commands.ts").commands;

export async function load<Name extends keyof Commands>(name: Name): Promise<Awaited<ReturnType<Commands[Name]>>> {
  const { commands } = await import("../commands.ts");
  return (await commands[name]()) as Awaited<ReturnType<Commands[Name]>>;
}
