import type { ReactNode } from "react";
import { useApi } from "@/api/hooks.ts";
import { useMay } from "@/api/me.ts";
import { visible } from "@/ui/format.ts";
import { To } from "@/ui/links.tsx";
import { Notice } from "@/ui/notice.tsx";

/** Shown wherever someone might otherwise wait for an answer that cannot come. */
export function ModelNotice(): ReactNode {
  const may = useMay();
  const setup = useApi("getSetup", {}).data;
  if (!setup || (setup.model && !setup.modelProblem)) return null;
  return (
    <Notice tone="bad">
      {visible((setup.model && setup.modelProblem) || "No model is set.")} Requests are kept until the model works.{" "}
      {may("saveModel") ? <To href="/settings/model">Set the model</To> : "An admin can set it."}
    </Notice>
  );
}
