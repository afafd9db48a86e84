import type { Named, Page, PageQuery } from "@farhand/protocol/api/index";
import { type SelectQueryBuilder, sql } from "kysely";

/** Newest first by `column`, with one row more than asked for, which tells whether a next page exists. */
export function paged(column: string, { cursor, limit }: PageQuery) {
  return <DB, Table extends keyof DB, Row>(
    query: SelectQueryBuilder<DB, Table, Row>,
  ): SelectQueryBuilder<DB, Table, Row> => {
    const key = sql.ref(column);
    const older = cursor ? query.where(sql<boolean>`${key} < ${Number.parseInt(cursor, 10)}::bigint`) : query;
    return older.orderBy(key, "desc").limit(limit + 1);
  };
}

export function toPage<Row extends { seq: number }, Item>(
  rows: Row[],
  { limit }: PageQuery,
  toItem: (row: Row) => Item,
): Page<Item> {
  return { items: rows.slice(0, limit).map(toItem), next: rows.length > limit ? String(rows[limit - 1]?.seq) : null };
}

export function named(id: string | null, name: string | null): Named | null {
  return id === null ? null : { id, name: name ?? id };
}

export function clip(text: string, length: number): string {
  return text.length > length ? `${text.slice(0, length).replace(/[\uD800-\uDBFF]$/, "")}…` : text;
}
