// Runs in the browser: renders the music offline, with the scheduler that plays it live, and measures it.

import { compose } from "../../src/music/compose";
import { Concert, LOOK_AHEAD, SAMPLE_RATE } from "../../src/music/concert";
import { at } from "../../src/music/lists";
import { seeded } from "../../src/music/random";
import { TRACKS } from "../../src/music/tracks";

/** In decibels from full scale. */
export interface Measures {
  peak: number;
  /** The root mean square of each second. */
  seconds: number[];
  /** The peak of all that lies above 10 kHz. No instrument reaches so high, but a click does. */
  crackle: number;
}

function decibels(amplitude: number): number {
  return Math.max(-200, 20 * Math.log10(amplitude));
}

function peakOf(sound: AudioBuffer): number {
  let peak = 0;
  for (const channel of [0, 1]) {
    for (const sample of sound.getChannelData(channel)) peak = Math.max(peak, Math.abs(sample));
  }
  return decibels(peak);
}

export async function measure(sound: AudioBuffer): Promise<Measures> {
  const channels = [sound.getChannelData(0), sound.getChannelData(1)];
  const seconds = Array.from({ length: Math.floor(sound.duration) }, (_, second) => {
    let power = 0;
    for (const channel of channels) {
      for (const sample of channel.subarray(second * SAMPLE_RATE, (second + 1) * SAMPLE_RATE)) power += sample * sample;
    }
    return decibels(Math.sqrt(power / (2 * SAMPLE_RATE)));
  });
  const context = new OfflineAudioContext(2, sound.length, SAMPLE_RATE);
  const source = new AudioBufferSourceNode(context, { buffer: sound });
  const filters = [1, 2, 3].map(() => new BiquadFilterNode(context, { type: "highpass", frequency: 10_000, Q: -3 }));
  filters.reduce<AudioNode>((last, filter) => last.connect(filter), source).connect(context.destination);
  source.start();
  return { peak: peakOf(sound), seconds, crackle: peakOf(await context.startRendering()) };
}

/** Renders at full volume. `during` is called as time passes, as a listener's hand on the controls. */
export async function render(
  track: number,
  seed: number,
  seconds: number,
  during?: (concert: Concert, time: number) => void,
): Promise<{ sound: AudioBuffer; lastTrack: number }> {
  const context = new OfflineAudioContext(2, Math.round(seconds * SAMPLE_RATE), SAMPLE_RATE);
  const concert = new Concert(context, track, seeded(seed));
  concert.setLevel(1);
  concert.advance();
  for (let time = LOOK_AHEAD; time < seconds - 0.1; time += LOOK_AHEAD) {
    void context.suspend(time).then(() => {
      during?.(concert, time);
      concert.advance();
      return context.resume();
    });
  }
  return { sound: await context.startRendering(), lastTrack: concert.track };
}

/** A whole track, and the start of the one that follows it. */
export function renderTrack(track: number, seed: number): ReturnType<typeof render> {
  return render(track, seed, compose(at(TRACKS, track), seeded(seed)).seconds + 6);
}
