// Decides which console's game is on the bench, and whether this tab may play and keep it.

import { button, byId } from "./dom";
import { emulatorCode } from "./emulator";
import { download, fetchFile, readPicked } from "./files";
import { firstOf, type Link, readLink, writeLink } from "./link";
import { Module } from "./module";
import { notify, offer, reason, withdraw } from "./notice";
import { claim, isUnclaimed } from "./ownership";
import { Bench, type Profile } from "./protocol";
import { ERASED, Saves } from "./saves";
import { type Keep, Session } from "./session";
import { describe } from "./sidebar";
import { startOwn, startShared } from "./starting";
import { forTab } from "./storage";
import { offerUndo } from "./undo";
import { focusBoard, showState, type Stage } from "./workbench";

/** The command line's limit for a puzzle file. An image takes far less. */
const LARGEST_IMPORT_KIB = 1024;
const ENGINE_KEY = "gridcade.runs-firmware";

export class App implements Stage {
  readonly profiles: Profile[];
  /** The one that plays: this module, or the one with the emulator. */
  bench: Bench;
  link: Link;
  /** Absent while a board is starting, and while another tab has the console. */
  session: Session | undefined;
  /** Absent too in a shared game. */
  private saves: Saves | undefined;
  private emulated: Bench | undefined;
  private isElsewhere = false;
  /** Aborted when the board is taken off the bench. */
  private stay = new AbortController();

  constructor(
    private readonly native: Bench,
    private readonly isOnBench: () => boolean,
    private readonly visit: (address: string) => void,
  ) {
    this.bench = native;
    this.profiles = native.catalogue();
    this.link = { profile: firstOf(this.profiles) };
    addEventListener("storage", () => this.saves?.isOvertaken && this.standAside());
    addEventListener("focus", () => void this.checkOtherTabs());
    addEventListener("blur", () => this.session?.rest());
    document.addEventListener("visibilitychange", () => document.hidden && this.session?.rest());
  }

  get controls() {
    return this.session?.controls;
  }

  /** Goes to another game. The one that is open stays as it is, and a shared one begins at its position. */
  go(link: Link): void {
    if (this.isOnBench() && !link.game && writeLink(link) === writeLink(this.link)) return;
    withdraw("news");
    this.visit(writeLink(link));
  }

  followAddress(): void {
    this.link = readLink(this.profiles);
    this.open();
  }

  /** The game moves over by its recording. */
  switchEngine(): void {
    forTab.write(ENGINE_KEY, forTab.read(ENGINE_KEY) ? null : "1");
    this.open();
  }

  advance(ms: number): void {
    this.session?.advance(ms);
  }

  downloadScript(): void {
    this.offerFile("txt", () => this.bench.script());
  }

  downloadEeprom(): void {
    this.offerFile("bin", () => new Uint8Array(this.bench.eeprom()));
  }

  async loadEeprom(name: string, file: Blob): Promise<void> {
    const { session } = this;
    const picked = await readPicked(file, LARGEST_IMPORT_KIB);
    if (!session || session !== this.session) throw new Error("the board changed meanwhile");
    session.rest();
    const { eeprom, puzzles, damage } = this.bench.import(picked);
    const count = puzzles === null ? "" : ` (${puzzles} ${puzzles === 1 ? "puzzle" : "puzzles"})`;
    const warning = damage.length > 0 ? ` But ${damage.join(", and ")}.` : "";
    this.changeSaves((saves) => saves.replace(`Loaded ${name}${count}, and restarted the board.${warning}`, eeprom));
  }

  eraseSaves(): void {
    this.changeSaves((saves) => saves.replace("Erased the saves, and restarted the board.", this.bench.eeprom().fill(ERASED)));
  }

  close(): void {
    this.session?.rest();
    this.session?.stop();
    this.stay.abort();
    [this.session, this.saves, this.isElsewhere] = [undefined, undefined, false];
    withdraw("board", "undo", "advice");
    showState("starting");
  }

  /** What comes of a shared game must not pass for the player's own backup. */
  private offerFile(extension: string, contents: () => BlobPart): void {
    this.session?.rest();
    download(`${this.link.game === undefined ? "" : "shared-"}${this.link.profile.name}.${extension}`, contents());
  }

  private changeSaves(change: (saves: Saves) => void): void {
    const { saves } = this;
    if (!saves) throw new Error("this tab does not have the console’s saves");
    this.close();
    withdraw("news");
    change(saves);
    this.open();
  }

  private open(takesOver = false): void {
    this.close();
    const { signal } = (this.stay = new AbortController());
    describe(this.link.profile, (name) => this.controls?.powerCycle(name));
    const { game } = this.link;
    this.chooseBench(signal)
      .then(() => (game === undefined ? this.openOwn(takesOver, signal) : this.openShared(game, signal)))
      .catch((error: unknown) => signal.aborted || reportError(error));
  }

  private async chooseBench(until: AbortSignal): Promise<void> {
    let bench = this.native;
    try {
      if (forTab.read(ENGINE_KEY)) {
        const { name } = this.link.profile;
        const [code, firmware] = await Promise.all([emulatorCode(), fetchFile(`firmware/${name}.hex`)]);
        const emulated = this.emulated ?? new Bench(await Module.of(code), true);
        until.throwIfAborted();
        emulated.fit(name, firmware);
        bench = this.emulated = emulated;
      }
    } catch (error) {
      until.throwIfAborted();
      forTab.write(ENGINE_KEY, null);
      notify(`The emulator did not start: ${reason(error)}.`);
    }
    byId("engine").setAttribute("aria-checked", String(bench !== this.native));
    this.bench = bench;
  }

  private async openOwn(takesOver: boolean, until: AbortSignal): Promise<void> {
    const { profile } = this.link;
    const isOwner = await claim(profile.name, takesOver, until, () => this.standAside());
    until.throwIfAborted();
    const saves = new Saves(profile, isOwner);
    try {
      await startOwn(this.bench, isOwner ? this.link : { profile }, saves, this.bench === this.native, until);
    } catch (error) {
      if (until.aborted || this.bench === this.native) throw error;
      notify(`The game stays off the emulator: ${reason(error)}.`);
      return this.switchEngine();
    }
    until.throwIfAborted();
    if (!isOwner) {
      this.session = new Session(this.bench, profile, () => undefined);
      return this.standAside();
    }
    // The seed has been dealt, and a reload must not deal it again.
    this.link = { profile };
    history.replaceState(null, "", writeLink(this.link));
    this.saves = saves;
    offerUndo(saves, () => this.changeSaves(() => saves.undo()));
    const reset = () =>
      this.changeSaves(() => saves.replace("Reset the settings, and restarted the board.", this.bench.eepromWithoutSettings()));
    this.play("own", (script, eeprom) => saves.keep(script, eeprom), reset);
    this.session?.rest();
  }

  private async openShared(code: string, until: AbortSignal): Promise<void> {
    const { profile } = this.link;
    try {
      const keep = await startShared(this.bench, profile, code, until);
      until.throwIfAborted();
      const actions = [button("Back to its position", () => this.go(this.link)), button("Go to my game", () => this.go({ profile }))];
      offer("board", "This is a shared game, with its sender’s saves. Nothing that you do here is added to yours.", ...actions);
      this.play("shared", keep);
    } catch (error) {
      until.throwIfAborted();
      notify(`The link’s game was not opened: ${reason(error)}. This is your own game.`);
      this.link = { profile };
      this.open();
    }
  }

  private play(state: "own" | "shared", keep: Keep, resetSettings?: () => void): void {
    this.session = new Session(this.bench, this.link.profile, keep, resetSettings);
    showState(state);
    focusBoard(false);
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
}
