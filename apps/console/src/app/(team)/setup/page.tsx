"use client";

export { FirstRun as default } from "@/settings/first-run.tsx";
