import "@fontsource-variable/inter/wght.css";
import "@mantine/core/styles.layer.css";
import "@mantine/notifications/styles.layer.css";
import "@mantine/spotlight/styles.layer.css";
import "./global.css";
import { ColorSchemeScript } from "@mantine/core";
import type { ReactNode } from "react";
import { Providers } from "@/shell/providers.tsx";

export default function Document({ children }: { children: ReactNode }): ReactNode {
  return (
    <html lang="en" suppressHydrationWarning>
      <head>
        <title>Farhand</title>
        <ColorSchemeScript defaultColorScheme="auto" />
      </head>
      <body>
        <noscript>The console needs JavaScript.</noscript>
        <Providers>{children}</Providers>
      </body>
    </html>
  );
}
