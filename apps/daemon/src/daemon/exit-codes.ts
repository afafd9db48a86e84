/** The server has revoked this machine. A service manager should not start the daemon again. */
export const EXIT_REVOKED = 78;
