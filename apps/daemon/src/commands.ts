/**
 * Each command's code, loaded only when it runs, so that the idle daemon stays small. This is built as a bundle of
 * its own, which `farhand status` and `--help` do not even have to parse.
 */
export const commands = {
  approve: () => import("./cli/approve.ts"),
  ask: () => import("./cli/ask.ts"),
  attach: () => import("./cli/attach.ts"),
  connect: () => import("./cli/connect.ts"),
  doctor: () => import("./cli/doctor.ts"),
  fetch: () => import("./cli/fetch.ts"),
  logs: () => import("./cli/logs.ts"),
  policy: () => import("./cli/policy.ts"),
  run: () => import("./daemon/run.ts"),
  secret: () => import("./cli/secret.ts"),
  service: () => import("./cli/service.ts"),
  share: () => import("./cli/share.ts"),
  state: () => import("./daemon/state.ts"),
};
