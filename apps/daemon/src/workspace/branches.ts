/** What `git check-ref-format --branch` refuses, and what would read as an option or a refspec. */
// biome-ignore lint/suspicious/noControlCharactersInRegex: git forbids exactly these.
const MALFORMED = /[\x00-\x20\x7f~^:?*[\\]|\.\.|@\{|\/\/|^[-+/]|(^|\/)\.|\.lock(\/|$)|[/.]$|^(@|HEAD)?$/;

export function isBranchName(name: string): boolean {
  return name.length <= 200 && !MALFORMED.test(name);
}

export function isOwnBranch(branch: string): boolean {
  return branch.startsWith("farhand/");
}
