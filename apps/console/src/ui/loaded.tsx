import { ApiError } from "@farhand/protocol/api/index";
import { Button, Center, Loader } from "@mantine/core";
import { Lock, SearchX, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { explain, isRefusal } from "@/api/client.ts";
import type { List } from "@/api/hooks.ts";
import { Empty } from "./page.tsx";
import { Rows } from "./rows.tsx";
import { withCode } from "./text.tsx";

interface Loadable<Data> {
  data: Data | undefined;
  error: Error | null;
  refetch(): unknown;
}

/** What was last read stays on show while the server is away, but not once the server refuses it. */
export function Loaded<Data>({ of, children }: { of: Loadable<Data>; children(data: Data): ReactNode }): ReactNode {
  if (of.data !== undefined && !isRefusal(of.error)) return children(of.data);
  if (of.error) return <Failure error={of.error} retry={of.refetch} />;
  return (
    <Center py={64} className="late" role="status" aria-label="Loading">
      <Loader size="sm" color="gray" />
    </Center>
  );
}

export function Failure({ error, retry }: { error: Error; retry(): unknown }): ReactNode {
  const status = error instanceof ApiError ? error.status : undefined;
  if (status === 404 || status === 403) {
    return (
      <Empty icon={status === 404 ? SearchX : Lock} title={status === 404 ? "Not found" : "Not allowed"}>
        {withCode(explain(error))}
      </Empty>
    );
  }
  return (
    <div role="alert">
      <Empty
        icon={TriangleAlert}
        title="This could not be loaded"
        action={<Button onClick={() => retry()}>Try again</Button>}
      >
        {withCode(explain(error))}
      </Empty>
    </div>
  );
}

export function More({
  of,
  label = "Show more",
}: {
  of: Pick<List<unknown>, "more" | "loadingMore">;
  label?: string;
}): ReactNode {
  if (!of.more) return null;
  return (
    <Center py="xs">
      <Button onClick={of.more} loading={of.loadingMore}>
        {label}
      </Button>
    </Center>
  );
}

interface ListOfProps<Each> {
  of: List<Each>;
  label: string;
  boxed?: boolean;
  empty: ReactNode;
  children(item: Each, index: number): ReactNode;
}

/** A paged list in each of its states: loading, failing, empty and full. */
export function ListOf<Each>({ of, label, boxed, empty, children }: ListOfProps<Each>): ReactNode {
  return (
    <Loaded of={of}>
      {(items) =>
        items.length === 0 ? (
          <div data-tone="quiet">{empty}</div>
        ) : (
          <div>
            <Rows label={label} boxed={boxed}>
              {items.map(children)}
            </Rows>
            <More of={of} />
          </div>
        )
      }
    </Loaded>
  );
}
