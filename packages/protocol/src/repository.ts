const SCP_LIKE = /^(?:[^@/]+@)?([^:/]+):(?!\/\/)(.+)$/;

/**
 * One name for a repository however its remote is spelled: `github.com/acme/shop`.
 * Undefined for a remote that is only a path on one machine.
 */
export function repositoryName(remote: string): string | undefined {
  const address = remote.trim().replace(SCP_LIKE, "ssh://$1/$2");
  if (!URL.canParse(address)) return undefined;
  const { hostname, pathname } = new URL(address);
  const path = pathname.replace(/^\/+/, "").replace(/(\.git)?\/*$/, "");
  return hostname && path ? `${hostname}/${path}`.toLowerCase() : undefined;
}
