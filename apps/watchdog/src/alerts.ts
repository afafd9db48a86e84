import type { ReportedIncident } from "@farhand/protocol/watchdog";
import { createTransport } from "nodemailer";
import type { Config } from "./config.ts";
import type { Ledger } from "./ledger.ts";
import { causeOf } from "./server.ts";

const SEND_MS = 15_000;

/** Ways to reach a person that need neither the server nor its database. */
export type Routes = Record<string, (incident: ReportedIncident) => Promise<unknown>>;

export function headline({ summary, ending }: ReportedIncident): string {
  return ending ? `Over: ${summary} ${ending}` : summary;
}

export function alertRoutes({ webhook, mail, consoleUrl }: Config): Routes {
  const textOf = (incident: ReportedIncident): string => `Farhand: ${headline(incident)}\n${consoleUrl}/health`;
  const keyOf = ({ id, closedAt }: ReportedIncident): string => `${id}.${closedAt ? "closed" : "opened"}`;
  const routes: Routes = { log: async (incident) => console.log(`Watchdog: ${headline(incident)}`) };
  if (webhook) {
    routes.webhook = async (incident) => {
      const response = await fetch(webhook, {
        method: "POST",
        headers: { "content-type": "application/json", "idempotency-key": keyOf(incident) },
        body: JSON.stringify({ text: textOf(incident), incident }),
        // Followed, it would turn into a GET that succeeds and tells nobody.
        redirect: "manual",
        signal: AbortSignal.timeout(SEND_MS),
      });
      await response.body?.cancel();
      if (!response.ok) throw new Error(`It answered ${response.status}.`);
    };
  }
  if (mail) {
    // Otherwise whoever hides STARTTLS from the greeting is sent the password.
    const { password, searchParams } = new URL(mail.url);
    const requireTLS = password !== "" && searchParams.get("ignoreTLS") !== "true";
    const transport = createTransport({
      url: mail.url,
      requireTLS,
      // The default on a laptop or in a container is [127.0.0.1], which Google's relay turns away.
      name: /@([\w.-]+)/.exec(mail.from)?.[1],
      connectionTimeout: SEND_MS,
      socketTimeout: SEND_MS,
    });
    routes.mail = (incident) =>
      transport.sendMail({
        from: mail.from,
        to: mail.to,
        subject: `Farhand: ${headline(incident)}`,
        text: textOf(incident),
        messageId: `<${keyOf(incident)}@watchdog.farhand>`,
        headers: { "Auto-Submitted": "auto-generated" },
      });
  }
  return routes;
}

/** In order on each route. One that fails keeps its alerts for the next round, and holds up no other. */
export async function sendAlerts(ledger: Ledger, routes: Routes): Promise<void> {
  const sending = Object.entries(routes).map(async ([name, send]) => {
    try {
      for (const alert of ledger.state.unsent.filter(({ route }) => route === name)) {
        await send(alert.incident);
        ledger.state.unsent = ledger.state.unsent.filter((each) => each !== alert);
        ledger.save();
      }
    } catch (error) {
      console.error(`Could not send an alert by ${name}, and will try again: ${causeOf(error)}`);
    }
  });
  await Promise.all(sending);
}
