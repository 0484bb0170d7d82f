import { at } from "./lists";

/** Numbers from 0 up to 1. */
export type Random = () => number;

/** The same seed gives the same numbers, so that a piece can be rendered again. */
export function seeded(seed: number): Random {
  let count = seed;
  return () => {
    // A counter, with its bits stirred.
    count = (count + 0x9e3779b9) | 0;
    let bits = Math.imul(count ^ (count >>> 16), 0x85ebca6b);
    bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
    return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
  };
}

export function oneOf<T>(items: readonly T[], random: Random): T {
  return at(items, Math.floor(random() * items.length));
}
