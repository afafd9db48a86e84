// npm's `prepare` hook, which builds the commands when this repository is installed from a git URL.
import { buildIfStale } from "./prepare.mjs";

// pnpm runs the hook too, in the middle of that very build.
if (!process.env.npm_config_user_agent?.startsWith("pnpm")) await buildIfStale();
