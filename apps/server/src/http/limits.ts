const MIB = 1024 * 1024;

export const BODY_BYTES = MIB;
/** GitHub sends up to 25 MB, and mail providers about as much. */
export const HOOK_BYTES = 32 * MIB;
export const REQUEST_MS = 120_000;
export const ATTEMPTS_PER_MINUTE = 30;

/** By route, address and replica. */
export const THROTTLED = { rateLimit: { max: ATTEMPTS_PER_MINUTE, timeWindow: 60_000 } };
