// The sound, by the notes that the page schedules.

import assert from "node:assert/strict";
import { DESKTOP, heldFramesAnd, type Player, type Scenarios } from "./harness";

/** Minesweeper's tune for a loss: each change of frequency, and the milliseconds until the next. */
const DEFEAT = [[175, 60], [139, 60], [165, 60], [131, 200], [0, 100], [466, 160], [370, 160], [349, 160], [233, 500], [0, 0]] as const;

/** Notes what the page gives to Web Audio, whose clock is made to follow the held frames. */
function listenIn(): void {
  let [now, pitch] = [0, 0];
  const follow = (time: number) => {
    now = time / 1000;
    requestAnimationFrame(follow);
  };
  requestAnimationFrame(follow);
  Object.defineProperty(BaseAudioContext.prototype, "currentTime", { get: () => now });
  const [notes, { setValueAtTime }] = [[] as number[][], AudioParam.prototype];
  Object.assign(window, { notes });
  AudioParam.prototype.setValueAtTime = function (value, time) {
    if (value > 1) pitch = value;
    // The gate. When it is shut at once, that is no note but the page falling silent.
    else if (time > now) notes.push([value * pitch, time * 1000]);
    return setValueAtTime.call(this, value, time);
  };
}

/** Reveals tile after tile, and gives the notes that follow the fatal one. */
async function notesOfDefeat(player: Player): Promise<[number, number][]> {
  await player.type("c");
  while (!(await player.text()).includes("GAME OVER")) {
    await player.page.evaluate("notes.length = 0");
    await player.type("Space", "ArrowRight", ...((await player.cursor()) % 16 === 15 ? ["ArrowDown"] : []));
  }
  await player.wait(2000);
  const changes = await player.page.evaluate<[number, number][]>("notes");
  // One that is replaced in the same instant is never heard.
  return changes.filter(([, time], index) => time !== changes[index + 1]?.[1]);
}

export function sound({ inBoth }: Scenarios): void {
  inBoth("a tune is scheduled at its pitches and times, unless muted, and mute is remembered", DESKTOP, async (open) => {
    const player = await open("?console=mines&seed=1", heldFramesAnd(listenIn));
    const notes = await notesOfDefeat(player);
    assert.equal(notes.length, DEFEAT.length, String(notes));
    DEFEAT.forEach(([hertz, ms], index) => {
      const [[heard, at] = [NaN, NaN], [, next] = [0, at]] = notes.slice(index);
      // The timer cannot make every pitch exactly.
      assert(Math.abs(heard - hertz) <= hertz / 100 && Math.abs(next - at - ms) <= 2, `note ${index} of ${notes}`);
    });
    const notesOfNewGame = async () => {
      await player.page.evaluate("notes.length = 0");
      await player.type("c");
      return player.page.evaluate("notes.length");
    };
    assert.equal(await notesOfNewGame(), 2);
    await player.click("Mute");
    assert.equal(await notesOfNewGame(), 0);
    await player.reload();
    assert.equal(await notesOfNewGame(), 0);
  });
}
