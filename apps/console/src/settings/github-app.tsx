import { Button, Divider, Stack, TextInput } from "@mantine/core";
import type { ReactNode } from "react";

/** A plain form, because the browser itself must carry the App's manifest on to GitHub. */
export function CreateGitHubApp(): ReactNode {
  return (
    <form method="post" action="/auth/github-app">
      <Stack gap="sm" mb="sm">
        <TextInput name="organization" label="Organization that will own the App" description="Empty: you." />
        <TextInput name="address" label="Enterprise Server address" description="Empty: github.com." />
        <Button type="submit" variant="filled">
          Create GitHub App
        </Button>
        <Divider label="or by hand" mt="xs" />
      </Stack>
    </form>
  );
}
