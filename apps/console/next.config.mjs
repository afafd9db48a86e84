/** @type {import("next").NextConfig} */
export default {
  output: "export",
  agentRules: false,
  transpilePackages: ["@farhand/protocol"],
  // `typecheck` does this, and `npm start` waits for the build.
  typescript: { ignoreBuildErrors: true },
  experimental: { optimizePackageImports: ["@mantine/core", "@mantine/hooks", "@mantine/charts"] },
};
