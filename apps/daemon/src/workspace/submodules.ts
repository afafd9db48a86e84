import { join, relative } from "node:path";
import { messageOf } from "../system/errors.ts";
import type { Site } from "./checkout.ts";
import { Git } from "./git.ts";
import { Mirror } from "./repository.ts";

const CHECK_OUT = `
cd "./$1"
git config "submodule.$2.url" "$4"
git -c protocol.file.allow=always submodule --quiet update --init --no-fetch -- "$3"`;

/**
 * Submodules come from the owner's checkout too. The addresses in `.gitmodules` are never followed: a commit could
 * name any repository that the owner's credentials open.
 */
export async function checkOutSubmodules({ repository, inside }: Site): Promise<string[]> {
  const { source } = repository.checkout;
  const script = `printf '%s\\0' "$toplevel" "$name" "$sm_path"`;
  const fields = (await repository.owner.run(["submodule", "--quiet", "foreach", "--recursive", script])).split("\0");
  const notes = ["Changes inside submodules are not pushed."];
  for (let index = 0; index + 2 < fields.length; index += 3) {
    const [parent = "", name = "", path = ""] = fields.slice(index, index + 3);
    try {
      const mirror = new Mirror(join(parent, path), repository.signal, repository.mirror);
      // The owner may have moved the submodule on from the commit that its parent names.
      const named = await new Git(parent).ask(["rev-parse", `HEAD:${path}`]);
      await mirror.update("HEAD");
      if (named && !(await mirror.commit(named))) await mirror.update(named);
      await inside.run(CHECK_OUT, [relative(source, parent), name, path, mirror.path]);
    } catch (error) {
      notes.push(`The submodule ${path} could not be checked out: ${messageOf(error)}`);
    }
  }
  const absent = await inside.run("git submodule status 2>/dev/null | grep -c '^-' || true");
  return absent === "0" ? notes : [...notes, `${absent} submodules are empty, as they are in the owner's checkout.`];
}
