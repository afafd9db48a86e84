import ipaddr from "ipaddr.js";

export const isPublicAddress = (address: string): boolean => ipaddr.process(address).range() === "unicast";

export const isLoopback = (host: string): boolean => /^(localhost|127(\.\d+){3}|\[?::1\]?)$/.test(host);
