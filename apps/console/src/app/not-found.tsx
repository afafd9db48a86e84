"use client";

import { SearchX } from "lucide-react";
import type { ReactNode } from "react";
import { To } from "@/ui/links.tsx";
import { Empty } from "@/ui/page.tsx";

export default function NotFound(): ReactNode {
  return (
    <main>
      <Empty icon={SearchX} title="There is no such page" action={<To href="/">Go to the console</To>} />
    </main>
  );
}
