"use client";

import { Button, Divider, Stack, Text, TextInput, Title } from "@mantine/core";
import { useWindowEvent } from "@mantine/hooks";
import { type ReactNode, useEffect, useState } from "react";
import { api, explain } from "@/api/client.ts";
import { useApi } from "@/api/hooks.ts";
import { Form } from "@/ui/actions.tsx";
import { Loaded } from "@/ui/loaded.tsx";
import { Logo } from "@/ui/logo.tsx";
import { Notice } from "@/ui/notice.tsx";

interface Arrival {
  token: string;
  error: string | null;
  next: string;
}

function arrival(): Arrival {
  const query = new URLSearchParams(location.search);
  const next = query.get("next") ?? "/";
  return {
    token: location.hash.slice(1),
    error: query.get("error"),
    // Only a path on this server: browsers read `//host` and `/\host` as another, and skip tabs and line breaks.
    next: /^\/(?![/\\])\S*$/.test(next) ? next : "/",
  };
}

export default function SignIn(): ReactNode {
  const [here, setHere] = useState<Arrival>();
  useEffect(() => setHere(arrival()), []);
  useWindowEvent("hashchange", () => setHere(arrival()));
  return (
    <Stack component="main" maw={360} mx="auto" px="md" pt="18vh">
      <Logo size={36} />
      <Title order={1}>Sign in to Farhand</Title>
      {here?.error && <Notice tone="bad">{here.error}</Notice>}
      {here && (here.token ? <ByLink token={here.token} next={here.next} /> : <Ways next={here.next} />)}
    </Stack>
  );
}

/** A link is used on a click, not on loading: mail scanners load links, and a person should see whose Team it is. */
function ByLink({ token, next }: { token: string; next: string }): ReactNode {
  const preview = useApi("previewLink", { body: { token } }, { staleTime: Number.POSITIVE_INFINITY });
  const [leaving, setLeaving] = useState(false);
  if (preview.error && !leaving) {
    return (
      <>
        <Notice tone="bad">{explain(preview.error)}</Notice>
        <Ways next={next} />
      </>
    );
  }
  if (!preview.data) return null;
  const { team, name, invitation } = preview.data;
  async function signIn(): Promise<void> {
    await api.signIn({ body: { token } });
    setLeaving(true);
    location.replace(next);
  }
  return (
    <Form label={invitation ? "Accept the invitation" : "Continue"} submit={signIn}>
      <Text>
        {invitation ? "You are invited to" : "This link signs you in to"} <b>{team}</b> as <b>{name}</b>.
      </Text>
    </Form>
  );
}

function Ways({ next }: { next: string }): ReactNode {
  return (
    <Loaded of={useApi("getSignInOptions", {})}>
      {({ providers, email }) => (
        <>
          {providers.map(({ id, title, url }) => (
            <Button key={id} component="a" size="sm" href={`${url}?${new URLSearchParams({ next })}`}>
              Continue with {title}
            </Button>
          ))}
          {email && providers.length > 0 && <Divider label="or" />}
          {email && <ByMail />}
          <Text c="dimmed">
            {providers.length > 0 || email ? "New here? Ask" : "Open the sign-in link that the server printed, or ask"}{" "}
            an admin for an invitation.
          </Text>
        </>
      )}
    </Loaded>
  );
}

/** The field stays, since the server cannot say that an address was mistyped. */
function ByMail(): ReactNode {
  const [sentTo, setSentTo] = useState<string>();
  async function send(email = ""): Promise<void> {
    setSentTo(undefined);
    await api.emailLink({ body: { email } });
    setSentTo(email);
  }
  return (
    <Form label="Email me a link" submit={(field) => send(field("email"))}>
      <TextInput name="email" type="email" label="Email" autoComplete="email" required />
      {sentTo && <Notice tone="good">{`If ${sentTo} is a Member's address, a link is on its way.`}</Notice>}
    </Form>
  );
}
