import { core } from "./001-core/index.ts";
import { access } from "./002-access.ts";
import { mail } from "./004-mail.ts";
import { chat } from "./005-chat.ts";
import { operations } from "./006-operations.ts";
import { environments } from "./007-environments.ts";

/** Applied in order. Once released, an entry is never changed: a new one follows it. */
export const migrations: Record<string, string> = {
  "001-core": core,
  "002-access": access,
  "004-mail": mail,
  "005-chat": chat,
  "006-operations": operations,
  "007-environments": environments,
};
