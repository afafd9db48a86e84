import { once } from "node:events";
import net from "node:net";

const CHECK_MS = 1000;

/** A plain TCP load balancer: round robin, no stickiness, health checks, and the next replica if one refuses to connect. */
export async function startBalancer(ports) {
  const links = new Set();
  let turn = 0;

  const silent = new Set();
  const checks = setInterval(() => {
    for (const port of ports) {
      fetch(`http://127.0.0.1:${port}/healthz`, { method: "HEAD", signal: AbortSignal.timeout(CHECK_MS) }).then(
        () => silent.delete(port),
        () => silent.add(port),
      );
    }
  }, CHECK_MS);

  async function dial() {
    const first = turn++ % ports.length;
    const rotated = [...ports.slice(first), ...ports.slice(0, first)];
    for (const port of rotated.sort((a, b) => silent.has(a) - silent.has(b))) {
      const far = net.connect({ port, host: "127.0.0.1", noDelay: true });
      if (await once(far, "connect").catch(() => undefined)) return far;
    }
  }

  const server = net.createServer({ noDelay: true }, async (near) => {
    near.on("error", () => {});
    const far = await dial();
    if (!far || near.destroyed) return void [near.destroy(), far?.destroy()];
    const link = { near, far: far.on("error", () => {}), socket: false, severed: false };
    links.add(link);
    near.once("data", (data) => {
      link.socket = /upgrade: websocket/i.test(data);
    });
    for (const [from, onto] of [
      [near, far],
      [far, near],
    ]) {
      from.pipe(onto).on("close", () => {
        if (!link.severed) from.destroy();
        if (near.destroyed && far.destroyed) links.delete(link);
      });
    }
  });
  await once(server.listen({ port: 0, host: "127.0.0.1", backlog: 4096 }), "listening");

  return {
    url: `http://127.0.0.1:${server.address().port}`,
    /** The daemons' connections. */
    sockets: () => [...links].filter(({ socket, severed, near }) => socket && !severed && !near.destroyed),
    /** Nothing more gets through, and neither end is told. */
    sever(link) {
      link.severed = true;
      for (const end of [link.near, link.far]) end.unpipe().resume();
    },
    close() {
      clearInterval(checks);
      server.close();
      for (const { near, far } of links) for (const end of [near, far]) end.destroy();
    },
  };
}
