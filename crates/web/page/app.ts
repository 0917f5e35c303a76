// Decides which game is on the bench, and whether this tab may play and keep it.

import { runClock } from "./clock";
import { button } from "./dom";
import { Gamepads } from "./input/gamepad";
import { listenToKeys } from "./input/keyboard";
import { type Link, readLink, writeLink } from "./link";
import { notify, offer, reason, withdraw } from "./notice";
import { claim, isUnclaimed } from "./ownership";
import type { Bench, Profile } from "./protocol";
import { Saves } from "./saves";
import { type Keep, Session } from "./session";
import { describe, focusBoard, listConsoles, showState } from "./sidebar";
import { Sound } from "./sound";
import { startOwn, startShared } from "./starting";

export class App {
  readonly sound = new Sound();
  readonly profiles: Profile[];
  link: Link;
  /** Absent while a board is starting, and while another tab has the console. */
  session: Session | undefined;
  /** Absent too in a shared game. */
  private saves: Saves | undefined;
  private isElsewhere = false;
  /** Aborted when the board is taken off the bench. */
  private stay = new AbortController();

  constructor(readonly bench: Bench) {
    this.profiles = bench.catalogue();
    this.link = readLink(this.profiles);
  }

  run(): void {
    listConsoles(this.profiles, (profile) => this.go({ profile }));
    this.listenToWindow();
    listenToKeys(() => this.session?.controls);
    const gamepads = new Gamepads();
    runClock((ms) => {
      if (this.session) gamepads.poll(this.session.controls);
      this.session?.advance(ms);
    });
    this.open();
  }

  /** Goes to another game. The one that is open stays as it is. */
  go(link: Link): void {
    if (writeLink(link) === writeLink(this.link)) return;
    history.pushState(null, "", writeLink(link));
    this.followAddress();
  }

  /** Restarts the player's own board with another EEPROM. */
  replaceSaves(message: string, eeprom: number[]): void {
    this.changeSaves((saves) => saves.replace(message, eeprom));
  }

  private changeSaves(change: (saves: Saves) => void): void {
    const { saves } = this;
    if (!saves) throw new Error("this tab does not have the console’s saves");
    this.close();
    withdraw("news");
    change(saves);
    this.open();
  }

  private followAddress(): void {
    withdraw("news");
    this.close();
    this.link = readLink(this.profiles);
    this.open();
  }

  private open(takesOver = false): void {
    this.close();
    const { signal } = (this.stay = new AbortController());
    describe(this.link.profile, (name) => this.session?.controls.powerCycle(name));
    const { game } = this.link;
    const opening = game === undefined ? this.openOwn(takesOver, signal) : this.openShared(game, signal);
    opening.catch((error: unknown) => signal.aborted || reportError(error));
  }

  private close(): void {
    this.session?.rest();
    this.session?.stop();
    this.stay.abort();
    [this.session, this.saves, this.isElsewhere] = [undefined, undefined, false];
    withdraw("board", "undo");
    showState("starting");
  }

  private async openOwn(takesOver: boolean, until: AbortSignal): Promise<void> {
    const { profile } = this.link;
    const isOwner = await claim(profile.name, takesOver, until, () => this.standAside());
    until.throwIfAborted();
    const saves = new Saves(this.bench, profile);
    await startOwn(this.bench, isOwner ? this.link : { profile }, saves, until);
    until.throwIfAborted();
    if (!isOwner) {
      this.session = new Session(this.bench, this.sound, profile, () => undefined);
      return this.standAside();
    }
    // The seed has been dealt, and a reload must not deal it again.
    this.link = { profile };
    history.replaceState(null, "", writeLink(this.link));
    this.saves = saves;
    this.offerUndo(saves);
    this.play("own", (script, eeprom) => {
      saves.keep(script, eeprom);
      // Undoing would now erase what has been earned since.
      if (eeprom && this.session?.hasMoved) dropUndo(saves);
    });
    this.session?.rest();
  }

  private async openShared(code: string, until: AbortSignal): Promise<void> {
    const { profile } = this.link;
    try {
      const keep = await startShared(this.bench, profile, code, until);
      until.throwIfAborted();
      const actions = [button("Go to my game", () => this.go({ profile })), button("Close", () => withdraw("board"))];
      offer("board", "This is a shared game. Your own game and saves are left alone.", ...actions);
      this.play("shared", keep);
    } catch (error) {
      until.throwIfAborted();
      notify(`The link’s game was not opened: ${reason(error)}. This is your own game.`);
      this.link = { profile };
      this.open();
    }
  }

  private play(state: "own" | "shared", keep: Keep): void {
    this.session = new Session(this.bench, this.sound, this.link.profile, keep);
    showState(state);
    focusBoard(false);
  }

  private offerUndo(saves: Saves): void {
    if (saves.undoable === undefined) return;
    const undo = button("Undo", () => this.changeSaves(() => saves.undo()));
    offer("undo", saves.undoable, undo, button("Close", () => dropUndo(saves)));
  }

  /** Another tab has the console, so this one must neither play on nor write. */
  private standAside(): void {
    this.session?.stop();
    this.session = undefined;
    this.close();
    this.isElsewhere = true;
    showState("elsewhere");
    const takeOver = button("Take over", () => this.open(true));
    offer("board", `${this.link.profile.title} is open in another tab. Take it over to carry on here.`, takeOver);
    takeOver.focus();
  }

  private async checkOtherTabs(): Promise<void> {
    if (this.saves?.isOvertaken) this.standAside();
    else if (this.isElsewhere && (await isUnclaimed(this.link.profile.name)) && this.isElsewhere) this.open();
  }

  private listenToWindow(): void {
    addEventListener("popstate", () => this.followAddress());
    addEventListener("storage", () => this.saves?.isOvertaken && this.standAside());
    addEventListener("focus", () => void this.checkOtherTabs());
    addEventListener("pagehide", () => this.close());
    addEventListener("pageshow", ({ persisted }) => persisted && this.open());
    addEventListener("blur", () => this.session?.rest());
    document.addEventListener("visibilitychange", () => document.hidden && this.session?.rest());
    addEventListener("gamepaddisconnected", () => this.session?.controls.letGo());
    for (const type of ["keydown", "pointerup"]) addEventListener(type, () => this.sound.wake());
  }
}

function dropUndo(saves: Saves): void {
  saves.forgetUndos();
  withdraw("undo");
}
