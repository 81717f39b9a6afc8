/** Keeps the values that were last asked for, up to a number, so that memory stays the same however long the work. */
export class LruCache<Key, Value> {
  private readonly values = new Map<Key, Value>();

  constructor(private readonly most: number) {}

  find(key: Key): Value | undefined {
    const value = this.values.get(key);
    return value === undefined ? undefined : this.get(key, () => value);
  }

  get(key: Key, make: () => Value): Value {
    const value = this.values.get(key) ?? make();
    this.values.delete(key);
    this.values.set(key, value);
    for (const oldest of this.values.keys()) if (this.values.size > this.most) this.values.delete(oldest);
    return value;
  }
}
