import { z } from "zod";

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
