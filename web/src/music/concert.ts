// Plays the tracks one after another, for ever, on a live context or an offline one.

import { type Note, compose } from "./compose";
import { Ensemble } from "./ensemble";
import { hall } from "./hall";
import { at, wrap } from "./lists";
import type { Random } from "./random";
import { TRACKS } from "./tracks";

/** Nothing in the music lies above 8 kHz, and half the usual rate is half the work. */
export const SAMPLE_RATE = 24_000;
/** The most seconds that may pass between two calls of `advance`. A hidden tab's timers can be a second late. */
export const LOOK_AHEAD = 2;
/** The time constants, in seconds, of a change of volume and of a track that is cut short. */
const [GLIDE, FADE] = [0.04, 0.15];
/** The seconds from asking for a track to its first note. */
const LEAD_IN = 0.5;

interface Performance {
  track: number;
  start: number;
  end: number;
  /** The notes that are not yet scheduled, the last first. */
  waiting: Note[];
  fader: GainNode;
  ensemble: Ensemble;
}

export class Concert {
  private readonly volume: GainNode;
  private readonly stage: AudioNode;
  private performance: Performance;

  /** It is silent until `setLevel` is called. */
  constructor(
    private readonly context: BaseAudioContext,
    track: number,
    private readonly random: Random,
  ) {
    this.volume = new GainNode(context, { gain: 0 });
    this.volume.connect(context.destination);
    this.stage = hall(this.volume);
    this.performance = this.begin(track);
  }

  /** An index of `TRACKS`. */
  get track(): number {
    return this.performance.track;
  }

  /** Glides to a gain from 0 to 1. */
  setLevel(gain: number): void {
    this.volume.gain.setTargetAtTime(gain, this.context.currentTime, GLIDE);
  }

  /** Fades out what is playing, and starts a track from its beginning. */
  changeTo(track: number): void {
    this.performance.fader.gain.setTargetAtTime(0, this.context.currentTime, FADE);
    this.performance = this.begin(track);
  }

  /** Schedules the notes that are nearly due, and goes on to the next track when this one has ended. */
  advance(): void {
    const now = this.context.currentTime;
    if (now >= this.performance.end) this.performance = this.begin(this.track + 1);
    const { waiting, start, ensemble } = this.performance;
    for (let note = waiting.at(-1); note && start + note.time < now + LOOK_AHEAD + 0.1; note = waiting.at(-1)) {
      waiting.pop();
      // After a stall, the notes that were missed would all sound at once. Only long ones are worth joining late.
      const late = Math.max(0, now - start - note.time);
      const seconds = note.seconds - late;
      if (late === 0 || seconds > LOOK_AHEAD) ensemble.play({ ...note, seconds }, start + note.time + late);
    }
  }

  private begin(track: number): Performance {
    const { notes, seconds } = compose(at(TRACKS, track), this.random);
    const fader = new GainNode(this.context);
    fader.connect(this.stage);
    const start = this.context.currentTime + LEAD_IN;
    const ensemble = new Ensemble(fader);
    return {
      track: wrap(track, TRACKS.length),
      start,
      end: start + seconds,
      waiting: notes.reverse(),
      fader,
      ensemble,
    };
  }
}
