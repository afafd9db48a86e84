"use client";

import type { ReactNode } from "react";
import { Failure } from "@/ui/loaded.tsx";

/** The usual cause is a page left open across an upgrade, which loading it again mends. */
export default function Crashed({ error }: { error: Error }): ReactNode {
  return <Failure error={new Error(error.message)} retry={() => location.reload()} />;
}
