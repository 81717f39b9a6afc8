/** FNV-1a. It tells texts apart, and is no defence against anyone. Stamps and links keep its results, so it cannot change. */
export function hashOfText(text: string): number {
  let hash = 0x811c9dc5;
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193);
  return hash >>> 0;
}
