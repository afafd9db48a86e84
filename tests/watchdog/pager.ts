import { once } from "node:events";
import http from "node:http";
import { json } from "node:stream/consumers";

/** Stands for the chat or paging service behind an alert webhook. */
export async function startPager() {
  const pager = { url: "", down: false, alerts: [], close: () => server.close().closeAllConnections() };
  const server = http.createServer(async (request, response) => {
    const alert = await json(request);
    if (!pager.down) pager.alerts.push(alert);
    response.writeHead(pager.down ? 503 : 200).end();
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  pager.url = `http://127.0.0.1:${server.address().port}`;
  return pager;
}

export const told = ({ alerts }) =>
  alerts.map(({ incident }) => `${incident.kind} ${incident.closedAt ? "closed" : "opened"}`);
