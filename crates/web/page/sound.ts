// The buzzer: one square wave, retuned at the moments that the bench reports.

import type { Frame } from "./protocol";
import { forBrowser } from "./storage";

const MUTED_KEY = "gridcade.muted";
const LOUDNESS = 0.06;
/** Notes are played this long after their time, so that a late frame does not bend the rhythm. */
const DELAY_S = 0.04;
const MOST_DELAY_S = 0.2;

interface Voice {
  context: AudioContext;
  pitch: AudioParam;
  gate: AudioParam;
  level: AudioParam;
}

export class Sound {
  isMuted = forBrowser.read(MUTED_KEY) === "true";
  private voice: Voice | undefined;
  /** The audio clock less the bench's clock. */
  private offset = -Infinity;

  /** Browsers allow sound only once the player has done something. */
  wake(): void {
    if (this.isMuted || !("AudioContext" in window)) return;
    this.voice ??= createVoice();
    void this.voice.context.resume();
  }

  toggleMute(): void {
    this.isMuted = !this.isMuted;
    forBrowser.write(MUTED_KEY, String(this.isMuted));
    this.silence();
    this.wake();
  }

  silence(): void {
    this.voice?.pitch.cancelScheduledValues(0);
    this.voice?.gate.cancelScheduledValues(0).setValueAtTime(0, this.voice.context.currentTime);
  }

  play({ notes, volume }: Frame): void {
    if (!this.voice || this.isMuted) return;
    const { context, pitch, gate, level } = this.voice;
    level.value = volume * LOUDNESS;
    for (const [atMs, hertz] of notes) {
      const delay = atMs / 1000 + this.offset - context.currentTime;
      if (delay < 0 || delay > MOST_DELAY_S) {
        // The clocks have drifted apart. What is still scheduled would now come out of order.
        this.silence();
        this.offset = context.currentTime + DELAY_S - atMs / 1000;
      }
      const time = atMs / 1000 + this.offset;
      if (hertz > 0) pitch.setValueAtTime(hertz, time);
      gate.setValueAtTime(hertz > 0 ? 1 : 0, time);
    }
  }
}

function createVoice(): Voice {
  const context = new AudioContext();
  const oscillator = new OscillatorNode(context, { type: "square" });
  const [gate, level] = [new GainNode(context, { gain: 0 }), new GainNode(context, { gain: 0 })];
  oscillator.connect(gate).connect(level).connect(context.destination);
  oscillator.start();
  return { context, pitch: oscillator.frequency, gate: gate.gain, level: level.gain };
}
