// A workbook is no text, but wherever rules travel they are texts by path. So it travels as its bytes in base64.

const CHUNK = 8192;

export function isWorkbook(path: string): boolean {
  return /\.xlsx$/i.test(path);
}

/** What `Files.read` gives for a workbook. */
export function workbookText(bytes: Uint8Array): string {
  let binary = "";
  for (let at = 0; at < bytes.length; at += CHUNK)
    binary += Reflect.apply(String.fromCharCode, undefined, bytes.subarray(at, at + CHUNK));
  return btoa(binary);
}

/** The very bytes that `workbookText` was given. Any other text gives none. */
export function workbookBytes(text: string): Uint8Array<ArrayBuffer> {
  try {
    const binary = atob(text);
    const bytes = new Uint8Array(binary.length);
    for (let at = 0; at < bytes.length; at++) bytes[at] = binary.charCodeAt(at);
    return bytes;
  } catch {
    return new Uint8Array();
  }
}
