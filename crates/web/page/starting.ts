// Putting a board on the bench: the player's own game as it was left, a new one, or someone else's.

import { button, html } from "./dom";
import { type Link, randomSeed } from "./link";
import { notify, offer, reason, withdraw } from "./notice";
import type { Bench, Profile } from "./protocol";
import type { Saves } from "./saves";
import type { Keep } from "./session";
import { decodeGame } from "./share";
import { forTab } from "./storage";

/** A replay lets the page draw and listen this often. */
const BREATH_MS = 200;
/** Marks an entry of the history, which a reload and Back keep, and a link that is followed again does not. */
const PLAYED_ON = "played on";
const HANDED_ON = "This game is from an earlier release. It goes on in today’s firmware, which cannot undo its earlier moves.";

/** The game may be sound, but what replays it is not to be had. */
class Unavailable extends Error {}

/** Deals the link's seed if it has one, and else brings back the stored game. If that fails, it is dropped or else the failure is thrown. */
export async function startOwn(bench: Bench, { profile, seed }: Link, saves: Saves, mayDrop: boolean, until: AbortSignal): Promise<void> {
  const [eeprom, script] = [saves.loadEeprom((kept) => bench.restore(profile.name, kept)), saves.loadGame()];
  if (script !== null && seed !== undefined && saves.hasMoves) {
    saves.replace(`The link dealt a new game, from seed ${seed}, in place of your last one.`);
  } else if (script !== null && seed === undefined) {
    try {
      const isEarlier = await replay(bench, profile, script, until);
      const differs = () => eeprom !== null && String(eeprom) !== String(bench.eeprom());
      // The emulator may be a moment behind the engine that it was recorded on.
      if (differs()) bench.settle();
      // The scores count for more than the game, whose next save would write over them.
      if (differs()) throw new Error("the saves have changed since");
      if (isEarlier) notify(HANDED_ON);
      return;
    } catch (error) {
      until.throwIfAborted();
      if (error instanceof Unavailable) saves.guard(`The last game cannot be opened now: ${error.message}`);
      else if (!mayDrop) throw error;
      else saves.replace(`The last game was not brought back: ${reason(error)}. Your saves are as they were.`);
    }
  }
  bench.start(profile.name, seed ?? randomSeed(), eeprom);
}

/** Opens a link's position. It brings its own EEPROM. How it goes on is remembered only for this visit to the link. */
export async function startShared(bench: Bench, profile: Profile, code: string, until: AbortSignal): Promise<Keep> {
  const key = `gridcade.shared.${code}`;
  let script = history.state === PLAYED_ON ? forTab.read(key) : null;
  if (script === null) {
    script = await decodeGame(code);
    until.throwIfAborted();
    if (bench.vet(profile.name, script) !== profile.name) throw new Error("it is a game of another console");
  }
  if (await replay(bench, profile, script, until)) notify(HANDED_ON);
  forTab.write(key, script);
  history.replaceState(PLAYED_ON, "");
  return (played) => forTab.write(key, played);
}

/** Gives whether it took an earlier firmware. */
async function replay(bench: Bench, profile: Profile, script: string, until: AbortSignal): Promise<boolean> {
  const image = bench.replay(profile.name, script);
  if (image) {
    await bench.replayOn(image, profile.name, script, until).catch((error: unknown) => {
      throw new Unavailable(reason(error));
    });
    until.throwIfAborted();
  }
  let [breathedAt, isGivenUp] = [performance.now(), false];
  const progress = html("progress", { "aria-label": "Replayed so far" });
  try {
    for (let share; (share = bench.catchUp()) !== null; ) {
      if (performance.now() < breathedAt + BREATH_MS) continue;
      progress.value = share;
      if (!progress.isConnected) {
        offer("board", "Replaying a long game.", progress, button("Give it up", () => (isGivenUp = true)));
      }
      await new Promise((resolve) => setTimeout(resolve));
      until.throwIfAborted();
      if (isGivenUp) throw new Error("you gave it up");
      breathedAt = performance.now();
    }
  } finally {
    if (progress.isConnected) withdraw("board");
  }
  return image !== null;
}
