// The tracks. Each has its own key, metre, chords, instruments and form; its tunes are new at every playing.

import type { Key } from "./harmony";
import type { Style } from "./melody";
import { type Part, broken, chords, ground, melody, shadow } from "./parts";

export interface Track extends Style {
  title: string;
  key: Key;
  beatsAMinute: number;
  /** It makes the tracks about equally loud. */
  level: number;
  /** The bars over which the end slows down. */
  slowingBars: number;
  /** The passages in order. Those with the same bars have the same tune. */
  form: { bars: string; level: number; parts: Part[] }[];
}

/** A slow waltz for a felted piano. */
function lowTide(): Track {
  const verse = "Dm Bbmaj7 Gm7 Asus4 Dm/F Gm6 A Dm";
  const middle = "Gm7 C Fmaj7 Bbmaj7 Em7b5 Dm/F Gm6 A";
  const waltz = broken("piano", 0.42, 52, "0 123 -");
  const flowing = broken("piano", 0.34, 52, "0 1 2 3 2 -");
  const [tune, haze] = [melody("piano", 0.8), chords("strings", 0.13, 52)];
  return {
    title: "Low Tide",
    key: { name: "D", tonic: 74 },
    beatsAMinute: 64,
    level: 1.1,
    beatsInBar: 3,
    accents: [0],
    compass: [-4, 5],
    moving: ["1 1 1", "-1 1 1", "1.5 0.5 1", "2 0.5 0.5"],
    resting: ["2 1", "1 2"],
    closing: "3",
    slowingBars: 3,
    form: [
      { bars: "Dmadd9 Bbmaj7 Dmadd9 Bbmaj7", level: 1, parts: [waltz] },
      { bars: verse, level: 0.9, parts: [waltz, tune] },
      { bars: verse, level: 0.9, parts: [waltz, tune, shadow("piano", 0.36, 0), haze] },
      { bars: middle, level: 1, parts: [flowing, tune, haze] },
      { bars: middle, level: 0.85, parts: [flowing, melody("viola", 0.32)] },
      { bars: verse, level: 0.8, parts: [waltz, tune, haze] },
      { bars: "Bbmaj7 Gm6 Dmadd9", level: 0.8, parts: [waltz, haze] },
    ],
  };
}

/** A lament over a falling bass, for a viola and a wordless choir. */
function vigil(): Track {
  const lament = "Am Em/G Dm/F Esus4,E Am/C Dm7 Esus4,E Am";
  const middle = "Fmaj7 C/E Dm7 Am/C Bm7b5 Am/C Dm6 Esus4,E";
  const [bass, choir, tune] = [ground("strings", 0.28), chords("choir", 0.19, 52), melody("viola", 0.5)];
  return {
    title: "Vigil",
    key: { name: "A", tonic: 69 },
    beatsAMinute: 56,
    level: 0.95,
    beatsInBar: 4,
    accents: [0, 2],
    compass: [-3, 5],
    moving: ["2 1 1", "1 1 2", "1.5 0.5 1 1", "1 1 1 1"],
    resting: ["2 2", "2 1 -1"],
    closing: "4",
    slowingBars: 2,
    form: [
      { bars: "Am Em/G Dm/F Esus4,E", level: 0.9, parts: [bass, choir] },
      { bars: lament, level: 0.85, parts: [bass, choir, tune] },
      { bars: middle, level: 1, parts: [bass, choir, tune] },
      { bars: lament, level: 0.85, parts: [bass, choir, tune, broken("harp", 0.2, 57, "- 1 2 3 - 3 2 1")] },
      { bars: "Dm/A Asus4,Am", level: 0.8, parts: [bass, choir] },
    ],
  };
}

/** A harp that ripples in six-eight, under a low flute. */
function rainOnSlate(): Track {
  const verse = "Em D/F# Gmaj7 A Em/G Cmaj7 Bm7 Em";
  const middle = "Cmaj7 G/B Am7 Em/G Cmaj7 D Bsus4 Bm";
  const [ripple, drops] = [broken("harp", 0.37, 55, "0 1 2 3 2 1"), broken("harp", 0.39, 55, "0 2 4 3 5 2")];
  const [tune, bass] = [melody("flute", 0.43), ground("strings", 0.17)];
  return {
    title: "Rain on Slate",
    key: { name: "E", tonic: 76 },
    beatsAMinute: 138,
    level: 0.95,
    beatsInBar: 6,
    accents: [0, 3],
    compass: [-5, 3],
    moving: ["3 1 1 1", "2 1 2 1", "2 1 3", "3 2 1"],
    resting: ["3 3", "5 1", "3 2 -1"],
    closing: "5 -1",
    slowingBars: 3,
    form: [
      { bars: "Emadd9 Cmaj7 Emadd9 Bm7", level: 1, parts: [ripple] },
      { bars: verse, level: 0.9, parts: [ripple, tune] },
      { bars: middle, level: 0.95, parts: [ripple, tune, bass] },
      { bars: verse, level: 0.9, parts: [drops, bass] },
      { bars: middle, level: 0.9, parts: [ripple, melody("harp", 0.66), chords("strings", 0.13, 55), bass] },
      { bars: verse, level: 0.9, parts: [ripple, tune, shadow("flute", 0.2, 0), bass] },
      { bars: "Cmaj7 Am7 Emadd9", level: 0.8, parts: [drops, bass] },
    ],
  };
}

/** Bells that answer each other over a drone. */
function drownedBells(): Track {
  const drone = "Cm Cm Ab/C Fm/C Cm Bb/C Fm/C Cm";
  const middle = "Abmaj7 Eb/G Fm Cm/Eb Db Fm Gsus4 Gm";
  const [bass, haze] = [ground("organ", 0.24), chords("organ", 0.13, 55)];
  const [peal, echo, toll] = [melody("bell", 0.6), shadow("bell", 0.3, 1), broken("bell", 0.3, 55, "1 - - -")];
  return {
    title: "Drowned Bells",
    key: { name: "C", tonic: 72 },
    beatsAMinute: 52,
    level: 1.25,
    beatsInBar: 4,
    accents: [0, 2],
    compass: [-3, 7],
    moving: ["2 2", "1 1 2", "2 1 1"],
    resting: ["4", "3 1"],
    closing: "4",
    slowingBars: 2,
    form: [
      { bars: "Cm Csus4", level: 0.9, parts: [bass, haze, toll] },
      { bars: drone, level: 0.9, parts: [bass, haze, peal] },
      { bars: middle, level: 1, parts: [bass, haze, peal, echo] },
      { bars: drone, level: 0.85, parts: [bass, chords("choir", 0.15, 55), peal, echo, toll] },
      { bars: "Fm/C Cm", level: 0.8, parts: [bass, haze, toll] },
    ],
  };
}

/** A music box that limps in five, until its spring gives out. */
function windingDown(): Track {
  const verse = "F#m F#m/E Dmaj7 C#m7 Bm7 F#m/A C#sus4,C# F#m";
  const middle = "Bm7 E Amaj7 Dmaj7 Bm6 F#m/C# G C#sus4,C#";
  const [works, tune] = [broken("musicBox", 0.33, 61, "1 3 2 3 2"), melody("musicBox", 0.6)];
  const [bass, haze] = [broken("piano", 0.36, 49, "0 - - 2 -"), chords("strings", 0.12, 52)];
  return {
    title: "Winding Down",
    key: { name: "F#", tonic: 78 },
    beatsAMinute: 100,
    level: 0.82,
    beatsInBar: 5,
    accents: [0, 3],
    compass: [-2, 6],
    moving: ["2 1 1 1", "1 1 1 2", "3 1 1", "1.5 0.5 1 2"],
    resting: ["3 2", "2 1 2"],
    closing: "5",
    slowingBars: 7,
    form: [
      { bars: "F#m F#m/E Dmaj7 C#sus4,C#", level: 1.1, parts: [works, bass] },
      { bars: verse, level: 0.95, parts: [works, bass, tune] },
      { bars: middle, level: 1, parts: [works, bass, tune, haze] },
      { bars: verse, level: 0.9, parts: [broken("piano", 0.38, 52, "0 - - 123 -"), melody("piano", 0.8, -1), haze] },
      { bars: verse, level: 0.9, parts: [works, bass, tune] },
      { bars: "Bm6/F# F#madd9", level: 0.9, parts: [works, bass] },
    ],
  };
}

export const TRACKS: readonly Track[] = [lowTide(), vigil(), rainOnSlate(), drownedBells(), windingDown()];
