import { NativeSelect, TextInput } from "@mantine/core";
import { useDebouncedCallback } from "@mantine/hooks";
import { Search } from "lucide-react";
import { type ReactNode, useEffect, useRef } from "react";
import { useFilters } from "./address.ts";

export interface Choice {
  value: string;
  label: string;
}

export const named = ({ id, name }: { id: string; name: string }): Choice => ({ value: id, label: name });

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

/** A field that sets `q` in the address. */
export function SearchField({ label, placeholder }: { label: string; placeholder: string }): ReactNode {
  const [filter, set] = useFilters();
  const q = filter("q") ?? "";
  const field = useRef<HTMLInputElement>(null);
  const search = useDebouncedCallback((q: string) => set({ q }), 150);
  // Follows the address, as after Back, but never over someone's typing.
  useEffect(() => {
    if (field.current && field.current !== document.activeElement) field.current.value = q;
  }, [q]);
  return (
    <TextInput
      ref={field}
      type="search"
      w={190}
      maxLength={200}
      aria-label={label}
      placeholder={placeholder}
      leftSection={<Search />}
      onChange={(event) => search(event.currentTarget.value.trim())}
    />
  );
}
