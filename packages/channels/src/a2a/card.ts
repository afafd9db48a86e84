import type { Json } from "@farhand/store";

/** Public, so it says nothing of any Team: the token of a request decides which one is asked. */
export function agentCard(serverUrl: string, version: string): Json {
  return {
    name: "Farhand",
    description: "A software team's agent. It works in the team's repositories, on the team's own machines.",
    version,
    supportedInterfaces: [{ url: `${serverUrl}/hooks/a2a`, protocolBinding: "JSONRPC", protocolVersion: "1.0" }],
    capabilities: { streaming: false, pushNotifications: false },
    securitySchemes: { peer: { httpAuthSecurityScheme: { scheme: "Bearer" } } },
    securityRequirements: [{ schemes: { peer: { list: [] } } }],
    defaultInputModes: ["text/plain", "text/markdown", "application/json"],
    defaultOutputModes: ["text/markdown"],
    skills: [
      {
        id: "work",
        name: "Software work",
        description: "Answers questions about code, reproduces and fixes bugs, and opens pull requests.",
        tags: ["code", "debugging", "pull requests"],
      },
    ],
  };
}
