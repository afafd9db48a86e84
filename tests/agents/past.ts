import { searchWords } from "@farhand/engine";
import { sql } from "kysely";

/** A seeded stream of numbers from 0 to 1, and ways to draw from it. */
export function dice(seed) {
  let state = seed;
  const next = () => {
    state = (state + 0x9e3779b9) | 0;
    const mixed = Math.imul(state ^ (state >>> 16), 0x21f0aaad);
    const again = Math.imul(mixed ^ (mixed >>> 15), 0x735a2d97);
    return ((again ^ (again >>> 15)) >>> 0) / 2 ** 32;
  };
  const pick = (items) => items[Math.floor(next() * items.length)];
  return { next, pick, between: (low, high) => low + next() * (high - low) };
}

const list = (text) => text.trim().split(/\s*,\s*/);

/** Every word of a topic is common, in Tickets and in chatter alike. Only the three together are rare. */
const LANGUAGES = {
  en: {
    areas: list(`checkout, invoice, login, search, cart, wishlist, refund, shipping, coupon, catalogue, review, avatar,
      newsletter, dashboard, warehouse, subscription, tax, currency, gift card, admin, sitemap, onboarding, loyalty, payout,
      inventory, analytics, webhook, password, address book, recommendation`),
    parts:
      list(`page, button, export, import, email, API, cache, migration, form, filter, report, worker, query, banner,
      upload, preview, index, notification, widget, permission, translation, cron job, PDF, queue`),
    faults: list(`times out, crashes, is slow, shows duplicates, rounds wrongly, leaks memory, is blank, returns 500,
      flickers, hangs, is truncated, ignores the time zone, is stale, sorts backwards, overflows, deadlocks`),
    topic: (area, part, fault) => `the ${area} ${part} ${fault}`,
    asks: list("Please fix this: *, Customers say * since Monday, Can you find out why *?, Again * on staging"),
    talk: list(`I think *, Did anyone else notice that *?, Last week we had that thing where *, Not sure if * or it is my laptop,
      Support asks whether *, Good news: no longer true that *, Remember when *? It happened again today`),
    filler:
      list(`Thanks, Looks good to me, I will check after lunch, Deployed to staging, Can we talk about this tomorrow?,
      That was fixed a while ago, The tests are green now, Who is on call?, It is back, Rebased and pushed, Same problem here`),
    vague: (area, part, fault) => `Remember that ${part} thing in ${area} from a while ago? It ${fault} again.`,
  },
  zh: {
    areas: list("结算, 发票, 登录, 搜索, 购物车, 退款, 物流, 优惠券, 库存, 会员, 评论, 积分, 订单, 支付"),
    parts: list("页面, 按钮, 导出, 接口, 缓存, 表单, 报表, 邮件, 弹窗, 队列, 权限, 通知"),
    faults: list("超时, 崩溃, 很慢, 重复显示, 金额算错, 内存泄漏, 白屏, 乱码, 卡死, 排序颠倒"),
    topic: (area, part, fault) => `${area}的${part}${fault}`,
    asks: list("请修复：*, 客户反馈*，麻烦看一下, 帮忙查一下为什么*"),
    talk: list("我觉得*, 有人注意到*吗, 上次那个*的问题, 好像又出现了*, 之前是不是*"),
    filler: list("收到, 好的，谢谢, 明天再说吧, 已经发布到测试环境, 我这边没问题, 之前那个问题又出现了, 下午开会讨论"),
    vague: (area, part, fault) => `之前${area}那个${part}的问题好像又出现了，还是${fault}`,
  },
  ja: {
    areas: list("決済, 請求書, ログイン, 検索, カート, 返金, 配送, クーポン, 在庫, 会員登録, レビュー, ポイント"),
    parts: list("画面, ボタン, 出力, キャッシュ, フォーム, 集計, メール, 通知, 権限, 一覧, 画像, 履歴"),
    faults: list("タイムアウトする, 落ちる, 遅い, 重複する, 文字化けする, 固まる, 真っ白になる, 途切れる, 逆順になる"),
    topic: (area, part, fault) => `${area}の${part}が${fault}`,
    asks: list("*ので直してください, お客様から*と連絡がありました, *原因を調べてもらえますか"),
    talk: list("*ようです, この前も*ことがありました, また*かもしれません, *のは私だけでしょうか"),
    filler: list(
      "了解しました, ありがとうございます, 明日確認します, ステージングに反映しました, 以前の件ですが, よろしくお願いします",
    ),
    vague: (area, part, fault) => `以前あった${area}の件ですが、また${part}が${fault}ようです`,
  },
};
const MIX = ["en", "en", "en", "en", "zh", "ja"];
const SYLLABLES = list("ba, ko, ri, mu, ten, sol, vi, dra, nex, lo, pha, quin, zu, mer, tal, gor");
const MESSAGES = 20;

/**
 * Gives the first Team a year of ended Tickets, each in a Thread of 20 Members' messages, all indexed. `planted` replaces
 * a Ticket's `title`, or one thing `said` in its Thread, by its number. Returns the Tickets, each with a
 * `vague` message about it that also has a name that is beside the point.
 */
export async function seedPast(db, count, { seed = 1, planted = {} } = {}) {
  const { next, pick } = dice(seed);
  // Names of functions and customers: a few are everywhere, and most are rare.
  const name = () =>
    [...Math.floor(60_000 ** next()).toString(16)].map((digit) => SYLLABLES[Number.parseInt(digit, 16)]).join("");
  const draw = ({ areas, parts, faults }) => [pick(areas), pick(parts), pick(faults)];
  const tickets = Array.from({ length: count }, (_, index) => {
    const code = MIX[index % MIX.length];
    const language = LANGUAGES[code];
    const topic = draw(language);
    const { title = language.topic(...topic), said } = planted[index + 1] ?? {};
    const remark = () =>
      next() < 0.5 ? pick(language.filler) : pick(language.talk).replace("*", language.topic(...draw(language)));
    const messages = Array.from({ length: MESSAGES }, () => `${remark()} (${name()})`);
    messages[0] = pick(language.asks).replace("*", title);
    if (said) messages[5] = said;
    // Some reports are long, and touch on much else.
    const report = Array.from({ length: next() < 0.05 ? 40 : 2 }, () => `${remark()} ${name()}.`).join(" ");
    return {
      id: `T${index + 1}`,
      language: code,
      title,
      vague: `${language.vague(...topic)} ${name()}`,
      messages,
      report,
    };
  });

  const when = (n) => sql.raw(`now() - (${count} - ${n}) * interval '1 year' / ${count}`);
  const texts = tickets.flatMap(({ messages }) => messages);
  const each = sql`unnest(${tickets.map(({ title }) => title)}::text[], ${tickets.map(({ report }) => report)}::text[])
    with ordinality as given (title, report, n)`;
  const stored = (items) => sql`${items.map((text) => searchWords(text, "stored"))}::text[]`;
  const indexed = (letter, titles, bodies) => sql`insert into search_index (id, team_id, audience, words, created_at)
    select ${letter} || n, 'G1', 'team', setweight(to_tsvector('english', coalesce(title, '')), 'A') || to_tsvector('english', text),
      ${when(`n / ${bodies.length / count}`)}
    from unnest(${stored(titles)}, ${stored(bodies)}) with ordinality as given (title, text, n)`;
  const inOrder = async (...statements) => {
    for (const statement of statements) await statement.execute(db);
  };
  await Promise.all([
    inOrder(
      indexed("E", [], texts),
      indexed(
        "T",
        tickets.map(({ title }) => title),
        tickets.map(({ messages, report }) => `${messages[0]}\n${report}`),
      ),
    ),
    inOrder(
      sql`insert into threads (team_id, source_id, key, label, title, audience, place, address, chat, open_ended)
        select 'G1', 'S1', n, '#team', title, 'team', '#team', '{}', true, false from ${each}`,
      sql`insert into triggers (team_id, source_id, key, thread_id, audience, kind, sender, member_id, text, data, strength, verdict, ticket_id, created_at)
        select 'G1', 'S1', n, 'H' || thread, 'team', 'message', '{"realm":"farhand","id":"M1","name":"owner","bot":false}', 'M1', text, '{}',
          case when opening then 'explicit' else 'inferred' end, case when opening then 'accept' else 'ignore' end,
          case when opening then 'T' || thread end, ${when("thread")}
        from unnest(${texts}::text[]) with ordinality as given (text, n),
          lateral (select (n - 1) / ${MESSAGES} + 1 as thread, n % ${MESSAGES} = 1 as opening) derived`,
      sql`insert into sessions (team_id, kind, subject, held) select 'G1', 'worker', 'T' || n, true from ${each}`,
      sql`insert into tickets (team_id, title, brief, audience, thread_id, asker_id, session_id, level, repositories, needs, silent,
          authorised_seq, stage, outcome, report, created_at, ended_at)
        select 'G1', title, title, 'team', 'H' || n, 'M1', n, 'propose', '{}', '{}', false, 0, 'ended', 'done', 'ready', ${when("n")}, ${when("n")} from ${each}`,
      sql`insert into subscriptions select thread_id, id, 'G1' from tickets`,
      sql`insert into replies (team_id, thread_id, ticket_id, kind, text, state, created_at)
        select 'G1', 'H' || n, 'T' || n, 'report', report, 'sent', ${when("n")} from ${each}`,
    ),
  ]);
  await sql`vacuum analyze`.execute(db);
  return tickets;
}
