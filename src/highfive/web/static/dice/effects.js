// The sound and vibration of a throw. Both are off until this device turns them on.

/** @import { Throw, Tone } from "./throw.js" */
import { isFlag, Memory } from "../core/storage.js";

/** @typedef {"sound" | "vibration"} Effect */

const NOTE_SECONDS = 0.09;
/** When a die strikes the table, in seconds. */
const BOUNCES = [0.02, 0.07, 0.15, 0.19, 0.26, 0.3];

/** @type {Record<Tone, {notes: number[], wave: OscillatorType, buzz: number[]}>} In Hz and ms. */
const VERDICTS = {
  critical: { notes: [523, 659, 784, 1047, 1319], wave: "triangle", buzz: [40, 40, 40, 40, 120] },
  success: { notes: [523, 784], wave: "triangle", buzz: [30, 50, 30] },
  partial: { notes: [392, 466], wave: "triangle", buzz: [30, 50, 90] },
  failure: { notes: [262, 196], wave: "triangle", buzz: [120] },
  fumble: { notes: [233, 220, 208, 147], wave: "sawtooth", buzz: [120, 60, 250] },
  damage: { notes: [98, 65], wave: "square", buzz: [70] },
};
const FLOURISH = [1568, 2093];

const preferences = new Memory();
/** @type {AudioContext | null} */
let audio = null;

/** @param {Effect} effect */
export function isOn(effect) {
  return preferences.recall(effect, isFlag) ?? false;
}

/**
 * Turning one on gives a sample of it.
 * @param {Effect} effect
 * @param {boolean} on
 */
export function turn(effect, on) {
  preferences.remember(effect, on);
  if (on) rattle();
}

export function canVibrate() {
  return "vibrate" in navigator;
}

export function rattle() {
  vibrate([15, 60, 15, 90, 25]);
  const context = speaker();
  if (!context) return;
  for (const at of BOUNCES) knock(context, context.currentTime + at);
}

/** @param {Throw} thrown */
export function sayVerdict({ tone, flourish }) {
  const { notes, wave, buzz } = VERDICTS[tone];
  vibrate(buzz);
  const context = speaker();
  if (!context) return;
  const tune = flourish && tone === "success" ? [...notes, ...FLOURISH] : notes;
  tune.forEach((frequency, index) => {
    const note = new OscillatorNode(context, { type: wave, frequency });
    play(context, note, context.currentTime + index * NOTE_SECONDS, 2 * NOTE_SECONDS);
  });
}

/** @param {number[]} pattern */
function vibrate(pattern) {
  // A browser refuses, and logs that, until the page has been touched.
  if (isOn("vibration") && canVibrate() && navigator.userActivation?.hasBeenActive !== false) {
    navigator.vibrate(pattern);
  }
}

/** Null while sound is off. */
function speaker() {
  if (!isOn("sound") || navigator.userActivation?.hasBeenActive === false) return null;
  audio ??= new AudioContext();
  audio.resume();
  return audio;
}

/**
 * A click that falls in pitch, as wood does.
 * @param {AudioContext} context
 * @param {number} at
 */
function knock(context, at) {
  const click = new OscillatorNode(context, { type: "square" });
  click.frequency.setValueAtTime(1400 + 1200 * Math.random(), at);
  click.frequency.exponentialRampToValueAtTime(250, at + 0.02);
  play(context, click, at, 0.03);
}

/**
 * @param {AudioContext} context
 * @param {OscillatorNode} source
 * @param {number} at
 * @param {number} seconds
 */
function play(context, source, at, seconds) {
  const volume = new GainNode(context);
  volume.gain.setValueAtTime(0.18, at);
  volume.gain.exponentialRampToValueAtTime(0.001, at + seconds);
  source.connect(volume).connect(context.destination);
  source.start(at);
  source.stop(at + seconds);
}

// Safari starts sound only within a tap, and a throw begins after its tap has ended.
addEventListener("click", speaker, true);
