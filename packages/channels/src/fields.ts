import { z } from "zod";

/** What channels' settings are made of. */

/** An empty box in a form, or an empty variable, means "not set". */
export const optional = <Type extends z.ZodType>(type: Type): z.ZodPreprocess<z.ZodOptional<Type>> =>
  z.preprocess((value) => (typeof value === "string" ? value.trim() || undefined : value), type.optional());

const REMEDY = "Give an address that starts with https://, with no password in it.";

function isWebAddress(text: string): boolean {
  const url = URL.parse(text);
  return url !== null && /^https?:$/.test(url.protocol) && !url.username && !url.password;
}

export const webUrl = z.string().trim().refine(isWebAddress, REMEDY);

export const optionalUrl = z
  .string()
  .trim()
  .refine((text) => text === "" || isWebAddress(text), REMEDY)
  .default("");
