import { type PictureFiles, UsageError } from "../../../dsl/source.ts";
import { MOST_PICTURE_BYTES, type PagePicture, pictureAddress } from "../../../workshop/print.ts";
import { withProgress } from "../../terminal/output.ts";
import type { Browsers } from "./browsers.ts";

/** In bytes. A smaller file is not worth a trip to the browser. */
const WORTH_SHRINKING = 100_000;

/**
 * A `data:` address for each picture, by its path. With a browser, a large one is first brought down to the 300 dpi at
 * which it is printed. Throws a UsageError if together they are more than a page can hold.
 */
export function addressesOf(
  pictures: readonly PagePicture[],
  files: PictureFiles | undefined,
  browsers: Browsers,
): Promise<Map<string, string>> {
  return withProgress(async (show) => {
    const addresses = new Map<string, string>();
    let total = 0;
    for (const picture of pictures) {
      show(addresses.size / pictures.length, `${addresses.size} of ${pictures.length} pictures`);
      const bytes = files?.bytes(picture.path);
      const whole = pictureAddress(bytes);
      const isLarge = (bytes?.length ?? 0) > WORTH_SHRINKING && !whole.startsWith("data:image/svg");
      const shrunk = isLarge ? await browsers.attempt((browser) => browser.shrunk(whole, picture)) : undefined;
      const address = shrunk && shrunk.length < whole.length ? shrunk : whole;
      addresses.set(picture.path, address);
      if ((total += (address.length * 3) / 4) <= MOST_PICTURE_BYTES) continue;
      const advice = shrunk
        ? "print fewer cards at a time"
        : "make them smaller, or print with a Chromium, which does that itself";
      throw new UsageError(
        `the pictures come to more than the ${MOST_PICTURE_BYTES / 1e6} MB that a kit can hold: ${advice}`,
      );
    }
    return addresses;
  });
}
