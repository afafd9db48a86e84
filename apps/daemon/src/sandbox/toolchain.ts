import { existsSync, realpathSync } from "node:fs";
import { homedir } from "node:os";
import { basename, delimiter, dirname, isAbsolute, join } from "node:path";
import { isOffLimits } from "../home/paths.ts";
import { loginEnvironment } from "../system/login-shell.ts";
import { realPath } from "../system/paths.ts";

/** What a sandbox takes from the owner's environment. Nothing else of it gets in. */
export interface Toolchain {
  env: Record<string, string>;
  folders: string[];
}

/** Version managers: the variable that names each one's folder, and where it is under the home folder otherwise. */
const MANAGERS = {
  NVM_DIR: ".nvm",
  FNM_DIR: ".local/share/fnm",
  VOLTA_HOME: ".volta",
  PYENV_ROOT: ".pyenv",
  RBENV_ROOT: ".rbenv",
  RUSTUP_HOME: ".rustup",
  ASDF_DATA_DIR: ".asdf",
  MISE_DATA_DIR: ".local/share/mise",
  SDKMAN_DIR: ".sdkman",
  UV_PYTHON_INSTALL_DIR: ".local/share/uv/python",
};
/** Where launchers in `~/.local/bin` point. */
const TOOL_FOLDERS = [".local/share/uv/tools", ".local/share/pipx/venvs", ".local/pipx/venvs"];

export const CA_VARIABLES = [
  "NODE_EXTRA_CA_CERTS",
  "SSL_CERT_FILE",
  "CURL_CA_BUNDLE",
  "REQUESTS_CA_BUNDLE",
  "PIP_CERT",
  "GIT_SSL_CAINFO",
  "CARGO_HTTP_CAINFO",
  "npm_config_cafile",
];
const PATH_VARIABLES = [...CA_VARIABLES, "JAVA_HOME", "GOROOT", "ANDROID_HOME", "DOTNET_ROOT", "CUDA_HOME", "SDKROOT"];
const PLAIN_VARIABLES = ["USER", "LOGNAME", "TZ", "CC", "CXX", "PYENV_VERSION", "RBENV_VERSION", "RUSTUP_TOOLCHAIN"];

export async function findToolchain(asked = loginEnvironment()): Promise<Toolchain> {
  const login = await asked;
  const owner = { ...login, ...process.env };
  const home = realPath(homedir());
  const usable = (path: string | undefined): path is string =>
    !!path && isAbsolute(path) && existsSync(path) && !isOffLimits(realPath(path));

  // A service starts with a bare PATH, so there the login shell's comes first.
  const paths = [process.env.PATH, login.PATH];
  if (process.env.FARHAND_SERVICE) paths.reverse();
  const node = dirname(realpathSync(process.execPath));
  const entries = [...paths.flatMap((path) => path?.split(delimiter) ?? []), node];
  const bins = [...new Set(entries)].filter((bin) => usable(bin) && !/node_modules/.test(bin));

  const env: Record<string, string> = { PATH: bins.join(delimiter) };
  const folders = bins.flatMap((bin) => {
    // An installation's libraries, but not its whole prefix: `~/.cargo` and `~/.local` hold credentials too.
    const prefix = dirname(realPath(bin));
    if (basename(bin) !== "bin" || prefix === home) return [bin];
    const siblings = [
      "lib",
      "lib64",
      "libexec",
      "include",
      "pyvenv.cfg",
      ...(basename(prefix) === ".local" ? [] : ["share"]),
    ];
    return [bin, ...siblings.map((name) => join(prefix, name))];
  });
  const named = [
    ...Object.entries(MANAGERS).map(([name, usual]) => [name, owner[name] ?? join(home, usual)] as const),
    ...PATH_VARIABLES.map((name) => [name, owner[name]] as const),
  ];
  for (const [name, path] of named) {
    if (!usable(path)) continue;
    env[name] = path;
    folders.push(path);
  }
  for (const name of PLAIN_VARIABLES) if (owner[name]) env[name] = owner[name];
  env.LANG = /utf-?8/i.test(owner.LANG ?? "") && owner.LANG ? owner.LANG : "C.UTF-8";
  folders.push(...TOOL_FOLDERS.map((folder) => join(home, folder)));
  return { env, folders: [...new Set(folders.filter(usable))] };
}
