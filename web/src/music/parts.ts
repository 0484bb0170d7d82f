// The parts that a passage can have: each turns its chords and its tune into one instrument's notes.

import { type Span, isChordTone, leadBass, leadVoices, pitchOf } from "./harmony";
import type { InstrumentName } from "./instruments";
import { at } from "./lists";
import type { TuneNote } from "./melody";

export interface WrittenNote {
  instrument: InstrumentName;
  beat: number;
  beats: number;
  pitch: number;
  /** About 1 for the loudest notes. */
  strength: number;
  /** Whether it may be joined to a like note that ends as it starts. */
  isTied?: boolean;
}

export interface Passage {
  spans: Span[];
  /** Empty unless the passage has eight bars. */
  tune: TuneNote[];
  beatsInBar: number;
}

export type Part = (passage: Passage) => WrittenNote[];

/** The tune, which grows a little louder as it rises. */
export function melody(instrument: InstrumentName, strength: number, octaves = 0): Part {
  return ({ tune }) =>
    tune.map(({ beat, beats, step, chord }) => ({
      instrument,
      beat,
      beats,
      pitch: pitchOf(step, chord) + 12 * octaves,
      strength: strength * (isChordTone(step, chord) ? 1 : 0.85) * 1.025 ** (step - at(tune, 0).step),
    }));
}

/** Answers each long note of the tune, so many beats later, with a note of the chord a third or more below it. */
export function shadow(instrument: InstrumentName, strength: number, delay: number): Part {
  return ({ tune }) =>
    tune
      .filter(({ beats }) => beats > 1 && beats > delay)
      .map(({ beat, beats, step, chord }) => {
        let lower = step - 2;
        while (!isChordTone(lower, chord)) lower -= 1;
        return { instrument, beat: beat + delay, beats: beats - delay, pitch: pitchOf(lower, chord), strength };
      });
}

/** The bass, held for as long as it stays the same. */
export function ground(instrument: InstrumentName, strength: number): Part {
  return ({ spans }) =>
    leadBass(spans).map((pitch, index) => {
      const { beat, beats } = at(spans, index);
      return { instrument, beat, beats, pitch, strength, isTied: true };
    });
}

/** The chords, with each voice held for as long as it stays the same. */
export function chords(instrument: InstrumentName, strength: number, lowest: number): Part {
  return ({ spans }) =>
    leadVoices(spans, lowest).flatMap((pitches, index) => {
      const { beat, beats } = at(spans, index);
      return pitches.map((pitch) => ({ instrument, beat, beats, pitch, strength, isTied: true }));
    });
}

/**
 * The chords, broken in the same way in every bar. `pattern` divides the bar evenly, as in `0 123 -`: 0 is the bass,
 * 1 to 3 are the voices above it, 4 to 6 are those an octave higher, and a dash is a rest. Notes ring on until the
 * chord changes.
 */
export function broken(instrument: InstrumentName, strength: number, lowest: number, pattern: string): Part {
  const strokes = pattern.split(" ");
  return ({ spans, beatsInBar }) => {
    const bass = leadBass(spans);
    return leadVoices(spans, lowest).flatMap((voices, index) => {
      const span = at(spans, index);
      const pitches = [at(bass, index), ...voices, ...voices.map((pitch) => pitch + 12)];
      const [barStart, end] = [span.beat - (span.beat % beatsInBar), span.beat + span.beats];
      return strokes.flatMap((stroke, place) => {
        const start = barStart + (place * beatsInBar) / strokes.length;
        if (stroke === "-" || start < span.beat || start >= end) return [];
        return Array.from(stroke, (digit, order) => {
          // Notes that are struck together are spread a little from the lowest, and share their weight.
          const beat = start + 0.025 * order;
          const weight = (digit === "0" ? 1.25 : 1) / stroke.length ** 0.35;
          return {
            instrument,
            beat,
            beats: end - beat,
            pitch: at(pitches, Number(digit)),
            strength: strength * weight,
          };
        });
      });
    });
  };
}
