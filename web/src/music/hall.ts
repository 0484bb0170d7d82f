// The room that the music is played in.

import { seeded } from "./random";

/** The seconds in which an echo falls by 60 dB. */
const REVERBERATION = 3.4;
/** The seconds before the first echo. */
const GAP = 0.022;
const [DIRECT, REFLECTED] = [0.88, 0.44];

/** What the hall makes of a single clap: noise that dies away, and loses its treble first. */
function echoes(sampleRate: number): AudioBuffer {
  const buffer = new AudioBuffer({ numberOfChannels: 2, length: Math.ceil(REVERBERATION * sampleRate), sampleRate });
  const random = seeded(1);
  for (const channel of [0, 1]) {
    const samples = buffer.getChannelData(channel).subarray(Math.round(GAP * sampleRate));
    let smoothed = 0;
    for (let index = 0; index < samples.length; index++) {
      const time = index / sampleRate;
      const corner = 700 + 3500 * Math.exp(-1.3 * time);
      smoothed += (1 - Math.exp((-2 * Math.PI * corner) / sampleRate)) * (2 * random() - 1 - smoothed);
      // With this scale, a low note's echoes have about as much power as the note.
      const scale = Math.sqrt((6 * Math.log(1000)) / (REVERBERATION * sampleRate));
      samples[index] = smoothed * scale * Math.min(1, time / 0.03) * 1000 ** (-time / REVERBERATION);
    }
  }
  return buffer;
}

/** The stage of a hall that is heard at `output`. */
export function hall(output: AudioNode): AudioNode {
  const { context } = output;
  // If the number of channels changed with what is playing, the filter would start afresh, with a click.
  const stage = new GainNode(context, { channelCount: 2, channelCountMode: "explicit" });
  stage.connect(new GainNode(context, { gain: DIRECT })).connect(output);
  stage
    // Echoes of the bass would only be mud.
    .connect(new BiquadFilterNode(context, { type: "highpass", frequency: 180, Q: -3 }))
    .connect(new ConvolverNode(context, { buffer: echoes(context.sampleRate), disableNormalization: true }))
    .connect(new GainNode(context, { gain: REFLECTED }))
    .connect(output);
  return stage;
}
