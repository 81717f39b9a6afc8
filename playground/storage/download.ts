/** Hands the visitor a file. */
export function download(name: string, content: BlobPart): void {
  const link = Object.assign(document.createElement("a"), {
    download: name,
    href: URL.createObjectURL(new Blob([content])),
  });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
