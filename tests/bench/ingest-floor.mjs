// The least that taking a webhook can cost: its signature and one insert.
import { createHmac, timingSafeEqual } from "node:crypto";
import http from "node:http";
import { createRequire } from "node:module";

const pg = createRequire(new URL("../../packages/store/", import.meta.url))("pg");
const pool = new pg.Pool({ connectionString: process.env.DATABASE_URL });
await pool.query("create table deliveries (id text primary key, body bytea not null)");
const insert = { name: "insert", text: "insert into deliveries values ($1, $2) on conflict do nothing" };

const server = http.createServer((request, response) => {
  const chunks = [];
  request.on("data", (chunk) => chunks.push(chunk));
  request.on("end", async () => {
    const body = Buffer.concat(chunks);
    const signature = `sha256=${createHmac("sha256", process.env.SECRET).update(body).digest("hex")}`;
    const signed = timingSafeEqual(Buffer.from(signature), Buffer.from(request.headers["x-hub-signature-256"]));
    if (signed) await pool.query(insert, [request.headers["x-github-delivery"], body]);
    response.writeHead(signed ? 202 : 401).end();
  });
});
server.listen(0, "127.0.0.1", () => process.send(`http://127.0.0.1:${server.address().port}`));
process.on("disconnect", () => process.exit());
