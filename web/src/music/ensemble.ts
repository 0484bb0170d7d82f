// Sounds notes with Web Audio. Every note starts from silence and ends in it, so that nothing clicks.

import type { Note } from "./compose";
import { type Held, INSTRUMENTS, type Struck } from "./instruments";
import { range } from "./lists";

/** The root mean square of a note of strength 1. */
const NOTE_LEVEL = 0.16;
/** A released note is stopped after so many of its time constants, which is 70 dB down. */
const RELEASES = 8;
const HIGHEST_HERTZ = 8000;
const BASS_BELOW = 52;
const LONGEST_RING = 8;
/** A struck note's loudness is taken over its first so many seconds. */
const STRIKE = 0.3;

function hertzOf(pitch: number): number {
  return 440 * 2 ** ((pitch - 69) / 12);
}

function strike(instrument: Struck, pitch: number, sampleRate: number): AudioBuffer {
  const modes = instrument.modes(hertzOf(pitch)).filter(({ hertz }) => hertz < HIGHEST_HERTZ);
  const seconds = Math.min(LONGEST_RING, 6 * Math.max(...modes.map(({ decay }) => decay)));
  const buffer = new AudioBuffer({ length: Math.ceil(seconds * sampleRate), sampleRate });
  const samples = buffer.getChannelData(0);
  for (const { hertz, amplitude, decay } of modes) {
    // A point that turns and shrinks by the same factor at each sample traces a dying sine wave.
    const [shrink, angle] = [Math.exp(-1 / (decay * sampleRate)), (2 * Math.PI * hertz) / sampleRate];
    const [cos, sin] = [shrink * Math.cos(angle), shrink * Math.sin(angle)];
    const audible = Math.min(samples.length, Math.log(amplitude / 2e-5) * decay * sampleRate);
    for (let index = 0, x = amplitude, y = 0; index < audible; index++) {
      samples[index] = (samples[index] ?? 0) + y;
      const turned = x * cos - y * sin;
      y = x * sin + y * cos;
      x = turned;
    }
  }
  const head = samples.subarray(0, STRIKE * sampleRate);
  const scale = Math.sqrt(head.length / head.reduce((sum, sample) => sum + sample * sample, 0));
  const ease = (part: number) => (part < 1 ? (1 - Math.cos(Math.PI * part)) / 2 : 1);
  const [rise, fall] = [instrument.attack * sampleRate, samples.length / 4];
  for (let index = 0; index < samples.length; index++) {
    samples[index] = (samples[index] ?? 0) * scale * ease(index / rise) * ease((samples.length - index) / fall);
  }
  return buffer;
}

function waveform(instrument: Held, pitch: number, context: BaseAudioContext): PeriodicWave {
  const hertz = hertzOf(pitch);
  const harmonics = range(1, Math.min(24, Math.floor(HIGHEST_HERTZ / hertz))).map((n) =>
    instrument.harmonic(n, n * hertz),
  );
  const scale = Math.SQRT2 / Math.hypot(...harmonics);
  const imag = [0, ...harmonics.map((amplitude) => amplitude * scale)];
  return new PeriodicWave(context, { real: imag.map(() => 0), imag, disableNormalization: true });
}

function remembered<T>(known: Map<string, T>, { instrument, pitch }: Note, make: () => T): T {
  const key = `${instrument} ${String(pitch)}`;
  const value = known.get(key) ?? make();
  known.set(key, value);
  return value;
}

/** The players of one piece. They keep each pitch's sound, so a new piece gets a new ensemble. */
export class Ensemble {
  private readonly strikes = new Map<string, AudioBuffer>();
  private readonly waveforms = new Map<string, PeriodicWave>();

  constructor(private readonly output: AudioNode) {}

  /** Sounds a note from `start`, on the context's clock. */
  play(note: Note, start: number): void {
    const { context } = this.output;
    const instrument = INSTRUMENTS[note.instrument];
    const [end, level] = [start + note.seconds, NOTE_LEVEL * note.strength];
    const envelope = new GainNode(context, { gain: "modes" in instrument ? level : 0 });
    // Low notes stand to the left, as at a piano.
    const pan = Math.max(-0.6, Math.min(0.6, instrument.pan + (note.pitch - 62) / 60));
    const seat = new StereoPannerNode(context, { pan });
    envelope.connect(seat).connect(this.output);

    let sources: AudioScheduledSourceNode[];
    if ("modes" in instrument) {
      const buffer = remembered(this.strikes, note, () => strike(instrument, note.pitch, context.sampleRate));
      const source = new AudioBufferSourceNode(context, { buffer });
      source.connect(envelope);
      sources = [source];
    } else {
      sources = this.section(instrument, note, start, envelope);
      envelope.gain.setTargetAtTime(level, start, instrument.attack / 2);
      // A long note leans away, as a bow or a breath does.
      const lean = start + 3 * instrument.attack;
      if (lean < end) envelope.gain.setTargetAtTime(0.7 * level, lean, 2.5);
    }
    // Two bass notes that overlap are a rumble.
    const release = instrument.release * (note.pitch < BASS_BELOW ? 0.4 : 1);
    envelope.gain.setTargetAtTime(0, end, release);
    for (const source of sources) {
      // Between two samples, a buffer would be interpolated.
      source.start(Math.round(start * context.sampleRate) / context.sampleRate);
      source.stop(end + RELEASES * release);
    }
    sources[0]?.addEventListener("ended", () => {
      seat.disconnect();
    });
  }

  /** An oscillator for each player, and one for their vibrato. */
  private section(instrument: Held, note: Note, start: number, envelope: GainNode): OscillatorNode[] {
    const { context } = this.output;
    const periodicWave = remembered(this.waveforms, note, () => waveform(instrument, note.pitch, context));
    // The others are quieter than the first, so that together they never cancel it.
    const others = new GainNode(context, { gain: 0.35 });
    others.connect(envelope);
    const players = instrument.players.map((detune, index) => {
      const player = new OscillatorNode(context, { periodicWave, frequency: hertzOf(note.pitch), detune });
      player.connect(index === 0 ? envelope : others);
      return player;
    });
    if (instrument.vibrato === 0 || players[0] === undefined) return players;
    const wobble = new OscillatorNode(context, { frequency: 4.6 + (note.pitch % 5) * 0.17 });
    const depth = new GainNode(context, { gain: 0 });
    depth.gain.setTargetAtTime(instrument.vibrato, start + 0.25, 0.4);
    wobble.connect(depth).connect(players[0].detune);
    return [...players, wobble];
  }
}
