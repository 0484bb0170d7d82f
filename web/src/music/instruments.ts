// What each instrument sounds like, as numbers. Nothing is recorded: every sound is a sum of sine waves.

import { range } from "./lists";

/** One sine wave of a struck note. */
export interface Mode {
  hertz: number;
  amplitude: number;
  /** The seconds in which it falls to 1/e. */
  decay: number;
}

interface Common {
  /** Seconds. */
  attack: number;
  /** The seconds in which a note falls to 1/e once it is let go. */
  release: number;
  /** Where middle C stands, from -1 on the left to 1 on the right. */
  pan: number;
}

/** An instrument whose notes die away by themselves. */
export interface Struck extends Common {
  modes: (hertz: number) => Mode[];
}

/** An instrument that is bowed, blown or sung. */
export interface Held extends Common {
  /** The amplitude of the nth harmonic, which lies at `hertz`. */
  harmonic: (n: number, hertz: number) => number;
  /** How far out of tune each player of the section is, in cents. */
  players: number[];
  /** Its depth in cents. */
  vibrato: number;
}

/** Near 1 below `corner`, and falling above it. */
function mellow(hertz: number, corner: number): number {
  return 1 / (1 + (hertz / corner) ** 2);
}

/** A peak of 1 at `centre`. */
function resonance(hertz: number, centre: number, width: number): number {
  return 1 / (1 + ((hertz - centre) / width) ** 2);
}

const piano: Struck = {
  attack: 0.009,
  release: 0.3,
  pan: 0,
  modes: (fundamental) => [
    ...range(1, 14).flatMap((n) => {
      // A stiff string's overtones are a little sharp, and the hammer's place decides which of them are weak.
      const hertz = n * fundamental * Math.sqrt(1 + 0.00025 * (n * n - 1));
      const amplitude = (Math.abs(Math.sin((n * Math.PI) / 8.4)) / n ** 1.45) * mellow(hertz, 1500);
      const decay = 3.2 * (262 / fundamental) ** 0.45 * mellow(hertz, 2200);
      // Two strings, not quite in tune, give a quick first fall and a long, slowly beating tail.
      return [
        { hertz: hertz * 0.9997, amplitude: 0.62 * amplitude, decay: 0.2 * decay },
        { hertz: hertz * 1.0004, amplitude: 0.38 * amplitude, decay },
      ];
    }),
    // The knock of the hammer.
    ...[97, 171, 283].map((hertz) => ({ hertz, amplitude: 0.022, decay: 0.03 })),
  ],
};

const harp: Struck = {
  attack: 0.005,
  release: 0.5,
  pan: -0.05,
  modes: (fundamental) =>
    range(1, 12).map((n) => ({
      hertz: n * fundamental,
      amplitude: (Math.abs(Math.sin(n * Math.PI * 0.27)) / n ** 1.5) * mellow(n * fundamental, 2400),
      decay: (1.25 * (262 / fundamental) ** 0.5) / n ** 0.75,
    })),
};

/** Each overtone's ratio to the note, amplitude and decay. A real bell's minor third would quarrel with the chords. */
const BELL: [number, number, number][] = [
  [0.5, 0.22, 3.2],
  [1, 1, 2.2],
  [2, 0.42, 1.4],
  [3.01, 0.18, 0.8],
  [4.16, 0.1, 0.4],
  [5.43, 0.05, 0.22],
  [6.8, 0.02, 0.12],
];

const bell: Struck = {
  attack: 0.006,
  release: 1,
  pan: 0,
  modes: (fundamental) =>
    BELL.flatMap(([ratio, amplitude, decay]) => [
      // No bell is quite round, so each overtone is a pair, and throbs.
      { hertz: ratio * fundamental - 0.2 * ratio, amplitude: 0.75 * amplitude, decay },
      { hertz: ratio * fundamental + 0.7 * ratio, amplitude: 0.25 * amplitude, decay },
    ]),
};

const musicBox: Struck = {
  attack: 0.004,
  release: 0.45,
  pan: -0.15,
  modes: (hertz) => [
    { hertz, amplitude: 1, decay: 1.1 * (523 / hertz) ** 0.4 },
    { hertz: 2 * hertz, amplitude: 0.13, decay: 0.5 },
    { hertz: 3 * hertz, amplitude: 0.04, decay: 0.25 },
    // The second mode of a steel tooth, which is the ping.
    { hertz: 6.27 * hertz, amplitude: 0.12 * mellow(6.27 * hertz, 4000), decay: 0.07 },
  ],
};

const strings: Held = {
  attack: 1.1,
  release: 0.45,
  pan: 0.1,
  players: [0, -6, 7],
  vibrato: 0,
  harmonic: (n, hertz) => mellow(hertz, 950) / n,
};

/** Between "oo" and "oh". */
const choir: Held = {
  attack: 0.9,
  release: 0.4,
  pan: -0.1,
  players: [0, -8, 6],
  vibrato: 6,
  harmonic: (n, hertz) =>
    (resonance(hertz, 360, 170) + 0.55 * resonance(hertz, 760, 110) + 0.07 * resonance(hertz, 2600, 200)) / n,
};

const organ: Held = {
  attack: 1.4,
  release: 0.55,
  pan: 0,
  players: [0, 3],
  vibrato: 0,
  harmonic: (n, hertz) => ([1, 0.45, 0.22, 0.14, 0, 0.05, 0, 0.03][n - 1] ?? 0) * mellow(hertz, 1200),
};

const viola: Held = {
  attack: 0.32,
  release: 0.14,
  pan: 0.15,
  players: [0],
  vibrato: 11,
  harmonic: (n, hertz) =>
    ((0.5 + resonance(hertz, 400, 160) + 0.5 * resonance(hertz, 1500, 400)) * mellow(hertz, 1700) ** 1.5) / n,
};

const flute: Held = {
  attack: 0.16,
  release: 0.09,
  pan: 0.1,
  players: [0],
  vibrato: 8,
  harmonic: (n) => [1, 0.2, 0.11, 0.025, 0.012][n - 1] ?? 0,
};

export const INSTRUMENTS = { piano, harp, bell, musicBox, strings, choir, organ, viola, flute };

export type InstrumentName = keyof typeof INSTRUMENTS;
