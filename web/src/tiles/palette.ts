// A colour for each symbol. A symbol keeps its colour from page to page, unless another in the same run has it.

const COLOURS = [
  ...["#4e9be6", "#f2a33c", "#4cb87a", "#e5534b", "#a57be0", "#d9c93a"],
  ...["#3fc5cf", "#ee82b8", "#9c7550", "#9aa3ad", "#4a5fd0", "#9bd455"],
];

export type Palette = (symbol: string) => string;

/** `a`, `b`, `c` start at the first colour, and their capitals halfway round. */
function usualSlot(symbol: string): number {
  const code = symbol.codePointAt(0) ?? 0;
  if (symbol === " ") return 9;
  return (/[A-Z]/.test(symbol) ? code + 1 : code + 11) % COLOURS.length;
}

export const usualPalette: Palette = (symbol) => COLOURS[usualSlot(symbol)] ?? "";

/** No two of `symbols` get one colour. Those in `input` have the first choice. */
export function paletteOf(symbols: string[], input: string): Palette {
  const ordered = [...symbols.filter((it) => input.includes(it)), ...symbols.filter((it) => !input.includes(it))];
  const [free, colours] = [new Set(COLOURS), new Map<string, string>()];
  for (const symbol of ordered) {
    if (free.delete(usualPalette(symbol))) colours.set(symbol, usualPalette(symbol));
  }
  const spare = [...free];
  for (const [index, symbol] of ordered.filter((it) => !colours.has(it)).entries()) {
    colours.set(symbol, spare[index] ?? `hsl(${(index * 137.5) % 360} 55% ${index % 2 ? 38 : 72}%)`);
  }
  return (symbol) => colours.get(symbol) ?? usualPalette(symbol);
}
