/** The item at an index that wraps round, as the degrees of a scale do. */
export function at<T>(items: readonly T[], index: number): T {
  const item = items[wrap(index, items.length)];
  if (item === undefined) throw new RangeError("the list is empty");
  return item;
}

export function wrap(value: number, period: number): number {
  return ((value % period) + period) % period;
}

/** The first of the items that cost the least. */
export function cheapest<T>(items: readonly T[], cost: (item: T) => number): T {
  const costs = items.map(cost);
  return at(items, costs.indexOf(Math.min(...costs)));
}

/** The whole numbers from `first` to `last`. */
export function range(first: number, last: number): number[] {
  return Array.from({ length: last - first + 1 }, (_, index) => first + index);
}
