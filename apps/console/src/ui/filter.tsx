import { NativeSelect } from "@mantine/core";
import type { ReactNode } from "react";
import { useFilters } from "./address.ts";

export interface Choice {
  value: string;
  label: string;
}

/** A menu that sets one parameter of the address. */
export function Filter({ name, label, choices }: { name: string; label: string; choices: Choice[] }): ReactNode {
  const [filter, set] = useFilters();
  const value = filter(name) ?? "";
  // A filter from a bookmark must show even if nothing offers it any more.
  const stray = value && !choices.some((choice) => choice.value === value) ? [{ value, label: value }] : [];
  return (
    <NativeSelect
      w={136}
      aria-label={label}
      value={value}
      data={[{ value: "", label: `Any ${label.toLowerCase()}` }, ...choices, ...stray]}
      onChange={(event) => set({ [name]: event.currentTarget.value })}
    />
  );
}
