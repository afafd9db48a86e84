const EXPLAIN = `load 'auto_explain';
  set auto_explain.log_min_duration = 0; set auto_explain.log_analyze = on; set auto_explain.log_buffers = on;
  set auto_explain.log_timing = off; set auto_explain.log_format = json; set auto_explain.log_level = notice`;
/** What goes on by itself, whatever is asked. */
const BACKGROUND = /pgboss|set seen_at/;
const SLACK = 100;

/** The rows that a plan's scans came across, kept or not. */
function rowsMet(node) {
  const own =
    node["Actual Rows"] + (node["Rows Removed by Filter"] ?? 0) + (node["Rows Removed by Index Recheck"] ?? 0);
  const scans = node["Node Type"].endsWith("Scan") && node["Relation Name"];
  return (node.Plans ?? []).reduce((sum, child) => sum + rowsMet(child), scans ? own * node["Actual Loops"] : 0);
}

/**
 * Has Postgres report each statement's plan as it ran. `watch(label, work)` then records in `costs` what each
 * statement of `work` read, which no other load on the machine can change.
 */
export function watchPlans(pool) {
  const explained = new WeakSet();
  const costs = new Map();
  let statements;
  function note({ message }) {
    const { "Query Text": text, Plan: plan } = JSON.parse(/^duration: .*?({.*)/s.exec(message)?.[1] ?? "{}");
    if (!statements || !plan || BACKGROUND.test(text)) return;
    const { rows, pages } = statements.get(text) ?? { rows: 0, pages: 0 };
    const touched = plan["Shared Hit Blocks"] + plan["Shared Read Blocks"];
    statements.set(text, { rows: rows + rowsMet(plan), pages: pages + touched, plan });
  }
  pool.on("acquire", (client) => {
    if (explained.has(client)) return;
    explained.add(client);
    void client.on("notice", note).query(EXPLAIN);
  });
  async function watch(label, work) {
    statements = new Map();
    costs.set(label, statements);
    return work().finally(() => {
      statements = undefined;
    });
  }
  return { costs, watch };
}

/**
 * The statements that read more at ten times the data. Pages show what is skipped inside an index. They get more room,
 * because in a larger table Postgres rightly looks rows up one by one, at three pages each.
 */
export function* grown(usual, tenfold) {
  for (const [label, statements] of tenfold) {
    for (const [text, after] of statements) {
      const before = usual.get(label).get(text) ?? { rows: 0, pages: 0 };
      if (after.rows > 1.5 * before.rows + SLACK || after.pages > 4 * before.pages + SLACK)
        yield { label, text, before, after };
    }
  }
}
