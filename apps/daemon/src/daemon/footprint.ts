import { setFlagsFromString } from "node:v8";

/**
 * The daemon waits all day and computes little, so it trades V8's peak speed for a third less memory.
 * Call this before its code is loaded, or the heap has grown already.
 */
export function staySmall(): void {
  for (const flag of ["--semi-space-growth-factor=1", "--optimize-for-size", "--no-opt"]) setFlagsFromString(flag);
}
