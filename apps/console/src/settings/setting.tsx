import { Checkbox, NativeSelect, NumberInput, Textarea, TextInput } from "@mantine/core";
import type { ReactNode } from "react";
import { withCode } from "@/ui/text.tsx";

/** The part of JSON Schema that a channel's flat settings use. */
export interface Property {
  type?: string;
  title?: string;
  description?: string;
  default?: unknown;
  enum?: string[];
  secret?: boolean;
  /** The title of the fold that it is in, if most people can skip it. */
  group?: string;
}

interface SettingProps {
  name: string;
  property: Property;
  initial: unknown;
  /** What it has been changed to, if it has. */
  changed: unknown;
  /** A secret that the server holds. */
  stored: boolean;
  required: boolean;
  /** Undefined keeps what the server has. */
  set(value: unknown): void;
}

export function Setting({ name, property, initial, changed, stored, required, set }: SettingProps): ReactNode {
  const about = { name, label: property.title, description: property.description && withCode(property.description) };
  const field = { ...about, required: required && !stored };
  if (property.secret) {
    return (
      <>
        {/* Not a password field, which would drop the line breaks of a pasted private key. */}
        <Textarea
          {...field}
          maxRows={3}
          value={String(changed ?? "")}
          placeholder={stored ? "Saved. Type to replace it." : undefined}
          autoComplete="off"
          spellCheck={false}
          classNames={{ input: "masked" }}
          onChange={(event) => set(event.currentTarget.value || undefined)}
        />
        {stored && !required && (
          <Checkbox
            checked={changed === null}
            label={`Forget the saved ${property.title}`}
            onChange={(event) => set(event.currentTarget.checked ? null : undefined)}
          />
        )}
      </>
    );
  }
  if (property.enum) {
    const data = property.default === undefined ? ["", ...property.enum] : property.enum;
    return (
      <NativeSelect
        {...field}
        data={data}
        defaultValue={String(initial ?? "")}
        onChange={(event) => set(event.currentTarget.value || null)}
      />
    );
  }
  switch (property.type) {
    case "boolean":
      return (
        <Checkbox {...about} defaultChecked={initial === true} onChange={(event) => set(event.currentTarget.checked)} />
      );
    case "integer":
    case "number":
      return (
        <NumberInput
          {...field}
          defaultValue={initial as number | undefined}
          onChange={(value) => set(value === "" ? null : Number(value))}
        />
      );
    default:
      return (
        <TextInput
          {...field}
          defaultValue={String(initial ?? "")}
          onChange={(event) => set(event.currentTarget.value || null)}
        />
      );
  }
}
