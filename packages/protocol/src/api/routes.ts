import { endpointRoutes } from "./endpoints.ts";
import { healthRoutes } from "./health.ts";
import { mailRoutes } from "./mail.ts";
import { signInRoutes, teamRoutes } from "./people.ts";
import { scheduleRoutes } from "./schedules.ts";
import { settingsRoutes } from "./settings.ts";
import { threadRoutes } from "./threads.ts";
import { ticketRoutes } from "./tickets.ts";

/** The whole API. Validation, guards, OpenAPI, the client and the access test all come from this. */
export const routes = {
  ...threadRoutes,
  ...ticketRoutes,
  ...endpointRoutes,
  ...settingsRoutes,
  ...mailRoutes,
  ...healthRoutes,
  ...scheduleRoutes,
  ...signInRoutes,
  ...teamRoutes,
};
export type Routes = typeof routes;
export type RouteName = keyof Routes;
