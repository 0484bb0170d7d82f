// Turns a track into timed notes, as a player would: with breaths between phrases, and never quite in time.

import { parseBars } from "./harmony";
import type { InstrumentName } from "./instruments";
import { at, range } from "./lists";
import { type TuneNote, inventTune } from "./melody";
import type { WrittenNote } from "./parts";
import type { Random } from "./random";
import type { Track } from "./tracks";

export interface Note {
  instrument: InstrumentName;
  /** Seconds from the start of the piece. */
  time: number;
  seconds: number;
  pitch: number;
  strength: number;
}

export interface Piece {
  /** In order of time. */
  notes: Note[];
  seconds: number;
}

const BARS_IN_TUNE = 8;
const BARS_IN_PHRASE = 4;
/** How long the last chord is held, and how long it is then left to die away, in seconds. */
const [FERMATA, AFTERGLOW] = [2, 1.5];
/** The most by which a note is late, in seconds. */
const UNEVENNESS = 0.016;

function tied(notes: WrittenNote[]): WrittenNote[] {
  const joined: WrittenNote[] = [];
  for (const note of notes) {
    const leadsTo = ({ isTied, instrument, pitch, beat, beats }: WrittenNote) =>
      isTied && instrument === note.instrument && pitch === note.pitch && beat + beats === note.beat;
    const earlier = note.isTied ? joined.findLast(leadsTo) : undefined;
    if (earlier) earlier.beats += note.beats;
    else joined.push(note);
  }
  return joined;
}

function write(track: Track, random: Random): { notes: WrittenNote[]; beats: number } {
  const { beatsInBar } = track;
  const tunes = new Map<string, TuneNote[]>();
  let beats = 0;
  const notes = track.form.flatMap(({ bars, level, parts }) => {
    const spans = parseBars(bars, track.key, beatsInBar);
    const barCount = bars.split(" ").length;
    const tune = tunes.get(bars) ?? (barCount === BARS_IN_TUNE ? inventTune(spans, track, random) : []);
    tunes.set(bars, tune);
    const start = beats;
    beats += barCount * beatsInBar;
    return parts
      .flatMap((part) => part({ spans, tune, beatsInBar }))
      .map((note) => {
        const swell = 0.9 + 0.15 * Math.sin((Math.PI * note.beat) / (barCount * beatsInBar));
        return { ...note, beat: start + note.beat, strength: note.strength * track.level * level * swell };
      });
  });
  return { notes: tied(notes), beats };
}

/** The time of any beat. The last bar of a phrase is drawn out, and the end slows down. */
function clock(track: Track, beats: number): (beat: number) => number {
  const { beatsInBar, slowingBars } = track;
  const phraseEnds = new Set<number>();
  let bar = 0;
  for (const { bars } of track.form) {
    const count = bars.split(" ").length;
    for (let end = count; end > 0; end -= BARS_IN_PHRASE) phraseEnds.add(bar + end - 1);
    bar += count;
  }
  const times = [0];
  for (const beat of range(0, beats)) {
    const breath = phraseEnds.has(Math.floor(beat / beatsInBar)) ? (0.14 * ((beat % beatsInBar) + 1)) / beatsInBar : 0;
    const slowed = Math.max(0, 1 - (beats - beat) / (slowingBars * beatsInBar));
    times.push(at(times, -1) + (60 / track.beatsAMinute) * (1 + breath + 0.11 * slowingBars * slowed ** 2));
  }
  return (beat) => {
    const [from, to] = [at(times, Math.floor(beat)), at(times, Math.floor(beat) + 1)];
    return from + (to - from) * (beat % 1);
  };
}

export function compose(track: Track, random: Random): Piece {
  const { notes, beats } = write(track, random);
  const timeOf = clock(track, beats);
  const played = notes.map(({ instrument, beat, beats: length, pitch, strength }) => {
    const time = timeOf(beat) + UNEVENNESS * random();
    const end = beat + length > beats - 0.01 ? timeOf(beats) + FERMATA : timeOf(beat + length);
    return { instrument, time, seconds: end - time, pitch, strength: strength * (0.92 + 0.16 * random()) };
  });
  return { notes: played.sort((a, b) => a.time - b.time), seconds: timeOf(beats) + FERMATA + AFTERGLOW };
}
