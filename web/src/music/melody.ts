// Invents a tune of eight bars over given chords. It draws a few figures at random, repeats them in the shape of a
// question and its answer, and then finds the pitches that follow them best while keeping to the rules of counterpoint.

import { type Chord, type Span, isChordTone, pitchOf } from "./harmony";
import { at, cheapest, range, wrap } from "./lists";
import { type Random, oneOf } from "./random";

/** What a track's tunes are like. A rhythm is a bar's lengths in beats, such as `-1 1 2`, where a minus is a rest. */
export interface Style {
  beatsInBar: number;
  /** The beats of a bar on which the tune must agree with the chord. */
  accents: number[];
  /** The lowest and the highest step. */
  compass: [number, number];
  moving: string[];
  resting: string[];
  closing: string;
}

export interface TuneNote {
  beat: number;
  beats: number;
  step: number;
  chord: Chord;
}

/** A note whose pitch is yet to be chosen. */
interface Slot {
  beat: number;
  beats: number;
  /** The steps that its figure would move from the note before. The first note of a figure may start anywhere. */
  motion: number | undefined;
  /** The chords that it sounds over. */
  chords: Chord[];
  isExposed: boolean;
}

/** The figure of each bar. */
const PERIOD = ["call", "reply", "call", "pause", "call", "reply", "turn", "close"] as const;
/** How high in its compass the tune lies as each bar starts, and at the end: two arches, the second the higher. */
const CONTOUR = [0.4, 0.5, 0.6, 0.35, 0.55, 0.9, 0.6, 0.25, 0.2];
/** The cost of breaking a rule, which no liking outweighs. */
const FORBIDDEN = 100;
/** The cost of going straight back to the note before last. */
const DITHERING = 1.2;

function inventFigure(rhythm: string, random: Random): { length: number; motion: number | undefined }[] {
  let last: number | undefined;
  let hasBegun = false;
  return rhythm.split(" ").map((text) => {
    const length = Number(text);
    // A line mostly falls, mostly by step, and turns back after a leap.
    const hasLeapt = last !== undefined && Math.abs(last) > 1;
    const motions = last === undefined ? [-1, -1, -1, 1, 1, 2, 3, -2] : [last, last, last, -last, -2, 2];
    if (hasBegun) last = hasLeapt ? -Math.sign(last ?? 0) : oneOf(motions, random);
    hasBegun ||= length > 0;
    return { length, motion: last };
  });
}

function inventSlots(spans: readonly Span[], style: Style, random: Random): Slot[] {
  const call = oneOf(style.moving, random);
  const others = style.moving.filter((rhythm) => rhythm !== call);
  const figures = {
    call: inventFigure(call, random),
    reply: inventFigure(oneOf(style.resting, random), random),
    pause: inventFigure(oneOf([style.closing, ...style.resting], random), random),
    turn: inventFigure(oneOf(others, random), random),
    close: inventFigure(style.closing, random),
  };
  return PERIOD.flatMap((name, bar) => {
    let end = bar * style.beatsInBar;
    return figures[name].flatMap(({ length: beats, motion }) => {
      const beat = end;
      end += Math.abs(beats);
      if (beats < 0) return [];
      const chords = spans.filter((span) => span.beat < end && beat < span.beat + span.beats).map((span) => span.chord);
      const isLong = beats > style.beatsInBar / 3 || chords.length > 1;
      return [{ beat, beats, motion, chords, isExposed: isLong || style.accents.includes(beat % style.beatsInBar) }];
    });
  });
}

/** What speaks against a step for one note, whatever its neighbours are. */
function noteCost(slot: Slot, step: number, { beatsInBar, compass: [low, high] }: Style): number {
  const bars = slot.beat / beatsInBar;
  const [from, to] = [at(CONTOUR, Math.floor(bars)), at(CONTOUR, Math.floor(bars) + 1)];
  let cost = 0.15 * (step - low - (from + (to - from) * (bars % 1)) * (high - low)) ** 2;
  for (const chord of slot.chords) {
    const pitch = pitchOf(step, chord);
    const rubs = [chord.bass, ...chord.degrees].some((degree) => wrap(pitch - pitchOf(degree, chord), 12) === 1);
    if (!isChordTone(step, chord)) cost += slot.isExposed ? FORBIDDEN : 0.2;
    if (rubs) cost += slot.isExposed ? 8 : 1;
    // Doubling the bass sounds hollow.
    if (slot.isExposed && wrap(step, 7) === chord.bass) cost += 0.8;
  }
  return cost;
}

/** What speaks against going from one note to the next. */
function moveCost(before: Slot, from: number, slot: Slot, to: number): number {
  const [left, entered] = [at(before.chords, -1), at(slot.chords, 0)];
  const [steps, semitones] = [Math.abs(to - from), Math.abs(pitchOf(to, entered) - pitchOf(from, left))];
  let cost = slot.motion === undefined ? 0.5 * Math.abs(steps - 1) : 0.9 * Math.abs(to - from - slot.motion);
  if (steps === 0) cost += 2.5;
  // A note outside the chord is reached and left by step.
  if (steps !== 1 && !(isChordTone(from, left) && isChordTone(to, entered))) cost += FORBIDDEN;
  // A tritone, an augmented second and anything over a sixth are hard to sing.
  if (semitones === 6 || (steps === 1 && semitones === 3) || semitones > 9) cost += FORBIDDEN;
  if (left.bass !== entered.bass) {
    const [was, is] = [wrap(from - left.bass, 7), wrap(to - entered.bass, 7)];
    // Octaves or fifths in a row with the bass.
    if (was === is && (is === 0 || is === 4)) cost += 5;
  }
  const isLeadingNote = pitchOf(from + 1, left) - pitchOf(from, left) === 1 && wrap(from, 7) === 6;
  if (isLeadingNote && to !== from + 1) cost += 3;
  return cost;
}

export function inventTune(spans: readonly Span[], style: Style, random: Random): TuneNote[] {
  const slots = inventSlots(spans, style, random);
  const steps = range(...style.compass);
  // For each step, the best line so far that ends on it.
  let lines = [{ cost: 0, steps: [] as number[] }];
  slots.forEach((slot, index) => {
    lines = steps.map((step) => {
      const costVia = (line: (typeof lines)[number]) =>
        line.cost +
        (line.steps.at(-2) === step ? DITHERING : 0) +
        (index === 0 ? 0 : moveCost(at(slots, index - 1), at(line.steps, -1), slot, step));
      const best = cheapest(lines, costVia);
      return { cost: costVia(best) + noteCost(slot, step, style) + random(), steps: [...best.steps, step] };
    });
  });
  // A tune that ends on the home chord ends on its tonic.
  const endsAtHome = at(at(spans, -1).chord.degrees, 0) === 0;
  const best = cheapest(lines, (line) => line.cost + (endsAtHome && wrap(at(line.steps, -1), 7) !== 0 ? FORBIDDEN : 0));
  return slots.map(({ beat, beats, chords }, index) => ({
    beat,
    beats,
    step: at(best.steps, index),
    chord: at(chords, 0),
  }));
}
