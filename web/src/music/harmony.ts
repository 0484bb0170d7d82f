// Chords in a minor key. A pitch is a MIDI number; a step counts scale notes from the key's tonic, seven an octave.

import { at, cheapest, range, wrap } from "./lists";

export interface Key {
  /** The tonic's name, such as `F#`. */
  name: string;
  /** The pitch of step 0. */
  tonic: number;
}

export interface Chord {
  /** The pitches of steps 0 to 6 while the chord sounds: the key's, with the chord's own sharps and flats. */
  scale: number[];
  /** Steps from 0 to 6, the root first. */
  degrees: number[];
  bass: number;
}

/** A chord and the beats that it lasts. */
export interface Span {
  beat: number;
  beats: number;
  chord: Chord;
}

const LETTERS = "CDEFGAB";
const MAJOR = [0, 2, 4, 5, 7, 9, 11];
const MINOR = [0, 2, 3, 5, 7, 8, 10];

/** The intervals above the root of each kind of chord, as a musician writes them. */
const QUALITIES: Record<string, string> = {
  "": "1 3 5",
  m: "1 b3 5",
  sus4: "1 4 5",
  m6: "1 b3 5 6",
  m7: "1 b3 5 b7",
  maj7: "1 3 5 7",
  m7b5: "1 b3 b5 b7",
  madd9: "1 b3 5 2",
};

/** A note's name as a degree of the key, and the semitones by which it lies above the tonic. */
function locate(name: string, key: Key): { degree: number; semitones: number } {
  const letter = (note: string) => LETTERS.indexOf(note.charAt(0));
  const pitchClass = (note: string) => at(MAJOR, letter(note)) + Number(note[1] === "#") - Number(note[1] === "b");
  return {
    degree: wrap(letter(name) - letter(key.name), 7),
    semitones: wrap(pitchClass(name) - pitchClass(key.name), 12),
  };
}

function parseChord(symbol: string, key: Key): Chord {
  const [, rootName, quality = "", bassName] = /^([A-G][#b]?)(\w*)(?:\/([A-G][#b]?))?$/.exec(symbol) ?? [];
  const intervals = QUALITIES[quality];
  if (rootName === undefined || intervals === undefined) throw new SyntaxError(`"${symbol}" is not a chord`);
  const root = locate(rootName, key);
  const scale = MINOR.map((semitones) => key.tonic + semitones);
  const degrees = intervals.split(" ").map((interval) => {
    const steps = Number(interval.slice(-1)) - 1;
    const degree = (root.degree + steps) % 7;
    scale[degree] = key.tonic + ((root.semitones + at(MAJOR, steps) - Number(interval.startsWith("b"))) % 12);
    return degree;
  });
  return { scale, degrees, bass: locate(bassName ?? rootName, key).degree };
}

/** Reads bars such as `Dm Gm6/Bb Asus4,A`. A comma changes the chord in the middle of a bar. */
export function parseBars(bars: string, key: Key, beatsInBar: number): Span[] {
  const middle = Math.ceil(beatsInBar / 2);
  return bars.split(" ").flatMap((bar, index) => {
    const symbols = bar.split(",");
    const edges = symbols.length === 1 ? [0, beatsInBar] : [0, middle, beatsInBar];
    return symbols.map((symbol, half) => ({
      beat: index * beatsInBar + at(edges, half),
      beats: at(edges, half + 1) - at(edges, half),
      chord: parseChord(symbol, key),
    }));
  });
}

export function pitchOf(step: number, chord: Chord): number {
  return at(chord.scale, step) + 12 * Math.floor(step / 7);
}

export function isChordTone(step: number, chord: Chord): boolean {
  return chord.degrees.includes(wrap(step, 7));
}

/** The first pitch of a degree at or above `lowest`. */
function pitchFrom(lowest: number, degree: number, chord: Chord): number {
  return lowest + wrap(pitchOf(degree, chord) - lowest, 12);
}

/** The bass of each chord, from D2 to E3. Where that leaves a choice of octave, the line avoids wide leaps. */
export function leadBass(spans: readonly Span[]): number[] {
  const [lowest, middle, highest] = [38, 44, 52];
  let lines: number[][] = [[]];
  for (const { chord } of spans) {
    const low = pitchFrom(lowest, chord.bass, chord);
    const octaves = [low, low + 12].filter((pitch) => pitch <= highest);
    lines = lines.flatMap((line) => octaves.map((pitch) => [...line, pitch]));
  }
  const strain = (pitch: number, before: number) => (pitch - before) ** 2 + Math.abs(pitch - middle);
  return cheapest(lines, (line) =>
    line.reduce((sum, pitch, index) => sum + strain(pitch, line[index - 1] ?? middle), 0),
  );
}

/** Three pitches for each chord, none below `lowest`, that move as little as they can from one chord to the next. */
export function leadVoices(spans: readonly Span[], lowest: number): number[][] {
  let previous = [lowest + 2, lowest + 6, lowest + 10];
  return spans.map(({ chord }) => {
    // A chord of four notes leaves out the one that the bass has, or else its fifth.
    const spare = chord.degrees.includes(chord.bass) ? chord.bass : at(chord.degrees, 2);
    const degrees = chord.degrees.filter((degree) => chord.degrees.length === 3 || degree !== spare);
    const inversions = range(lowest, lowest + 6).map((floor) =>
      degrees.map((degree) => pitchFrom(floor, degree, chord)).sort((a, b) => a - b),
    );
    previous = cheapest(inversions, (pitches) => {
      const motion = pitches.reduce((sum, pitch, voice) => sum + Math.abs(pitch - at(previous, voice)), 0);
      const rubs = pitches.some((pitch) => pitches.includes(pitch + 1));
      return motion + (rubs ? 20 : 0) + (at(pitches, 0) - lowest) / 2;
    });
    return previous;
  });
}
