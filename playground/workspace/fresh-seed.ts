/** A seed that nobody has met or can guess, and short enough to be typed back in. */
export function freshSeed(): number {
  const [high = 0, low = 0] = crypto.getRandomValues(new Uint32Array(2));
  return (high >>> 17) * 2 ** 32 + low;
}
