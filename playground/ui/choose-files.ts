export const PICTURE_ENDINGS = ".png,.jpg,.jpeg,.webp,.svg";

/** Opens the browser's own picker. It never answers if the visitor backs out. */
export function chooseFiles(options: {
  multiple?: boolean;
  accept?: string;
  webkitdirectory?: boolean;
}): Promise<File[]> {
  const input = Object.assign(document.createElement("input"), { type: "file", ...options });
  input.click();
  return new Promise((resolve) => input.addEventListener("change", () => resolve([...(input.files ?? [])])));
}
