// Functions that the browser is told to run through its DevTools pipe. No page that is written holds any of them.

/** The rules are kept aside until all have come, so that the page is styled only once. */
export const ADD_PICTURE = `(rule) => { (window.rules ??= []).push(rule); }`;

export const SHOW_PICTURES = `async () => {
  const rules = window.rules.splice(0);
  const loaded = rules.map((rule) => new Promise((done) => {
    Object.assign(new Image(), { onload: done, onerror: done, src: rule.split('"')[1] });
  }));
  document.querySelector("style").append(rules.join(""));
  await Promise.all(loaded);
}`;

/** `address` is a `data:` one. A picture with nothing transparent in it becomes a JPEG, which a PDF holds as it is. */
export const SHRINK = `async (address, roomWidth, roomHeight) => {
  const image = await createImageBitmap(await (await fetch(address)).blob());
  const scale = Math.min(1, Math.max(roomWidth / image.width, roomHeight / image.height));
  const [width, height] = [image.width, image.height].map((side) => Math.ceil(side * scale));
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  const context = Object.assign(canvas.getContext("2d", { willReadFrequently: true }), { imageSmoothingQuality: "high" });
  context.drawImage(image, 0, 0, width, height);
  image.close();
  const { data } = context.getImageData(0, 0, width, height);
  let at = 3;
  while (data[at] === 255) at += 4;
  return canvas.toDataURL(at < data.length ? "image/png" : "image/jpeg", 0.92);
}`;
