/** High for prose and code, low for hashes: 3.5 ASCII characters make a token, and a Chinese one makes 1.2. */
export function estimateTokens(text: string): number {
  const bytesBeyondAscii = Buffer.byteLength(text) - text.length;
  return Math.ceil(text.length / 3.5 + bytesBeyondAscii * 0.45);
}
