// What the browser keeps for a console or a project between visits. Each text starts with `1:`, its format's version.

import { notify, reason } from "./notice";
import { forBrowser } from "./storage";

const VERSION = "1:";
const MOST_UNDOS = 5;
const REDO = "Undone. Another Undo brings back what an Undo has replaced.";
export const ERASED = 0xff;

/** The EEPROM as two hex digits a byte, and the game as a recording. */
const KINDS = ["eeprom", "game"] as const;
type Kind = (typeof KINDS)[number];
type Texts = Record<Kind, string | null>;

/** What was stored before something replaced it, and what that was. */
interface Undo extends Texts {
  message: string;
  /** The EEPROM that took its place. A board that still has it, and no moves, is not worth keeping. */
  successor?: string | null;
}

export class Saves {
  /** What storage held when this tab last read or wrote it. */
  private readonly known: Texts;
  /** What is stored could not be read, so it must not be written over. */
  private readonly guarded = new Set<Kind>();
  private hasWarned = false;

  constructor(
    private readonly owner: { name: string; hasSaves: boolean },
    /** Otherwise another tab has them. */
    private readonly mayWrite: boolean,
  ) {
    this.known = { eeprom: this.read("eeprom"), game: this.read("game") };
  }

  /** `vet` throws if the board must not run on these bytes. */
  loadEeprom(vet: (bytes: number[]) => number[]): number[] | null {
    const text = this.known.eeprom;
    if (text === null) return null;
    try {
      if (!/^1:([0-9a-f]{2})*$/.test(text)) throw new Error("it is damaged, or a later release wrote it");
      const bytes = (text.slice(VERSION.length).match(/../g) ?? []).map((digits) => parseInt(digits, 16));
      return vet(bytes);
    } catch (error) {
      this.guard(`The stored EEPROM cannot be used: ${reason(error)}`);
      return null;
    }
  }

  /** Keeps this visit from writing over what is stored, and says why. */
  guard(why: string): void {
    for (const kind of KINDS) this.guarded.add(kind);
    notify(`${why}. It is left as it is, and this game is not saved.`);
  }

  loadGame(): string | null {
    const text = this.known.game;
    if (text === null || this.guarded.has("game")) return null;
    if (text.startsWith(VERSION) || !/^\d+:/.test(text)) return text.replace(VERSION, "");
    this.guarded.add("game");
    notify("A later release stored the last game. It is left as it is, so only the scores of this one are kept.");
    return null;
  }

  /** Whether another tab has saved since this one last looked. */
  get isOvertaken(): boolean {
    return KINDS.some((kind) => ![null, this.known[kind]].includes(this.read(kind)));
  }

  /** Keeps the game and the EEPROM, unless that would destroy something. Storage may have been cleared, so never one alone. */
  keep(script: string | null, eeprom: number[]): void {
    if (this.isOvertaken) return;
    const isNews = (this.read("eeprom") ?? encode(eeprom.map(() => ERASED))) !== encode(eeprom);
    if (isNews && !this.guarded.has("eeprom")) this.write("eeprom", encode(eeprom));
    if (script !== null && !this.guarded.has("game")) this.write("game", VERSION + script);
  }

  /** Drops the game, and with `eeprom` the saves too, in a way that can be undone. */
  replace(message: string, eeprom?: number[]): void {
    const successor = eeprom ? encode(eeprom) : this.known.eeprom;
    const { undos } = this;
    const isRepeat = message === this.undoable && successor === this.known.eeprom && !this.hasMoves;
    // Of too many, one that holds only a game goes first.
    if (!isRepeat && undos.length >= MOST_UNDOS) undos.splice(Math.max(0, undos.findIndex((undo) => undo.successor === undo.eeprom)), 1);
    if (!isRepeat) this.undos = [...undos, { message, ...this.known, successor }];
    this.write("game", null);
    this.write("eeprom", successor);
  }

  /** Whether an Undo has replaced something that is still some more away. */
  get hasRedoBehind(): boolean {
    return this.undoable !== REDO && this.undos[0]?.message === REDO;
  }

  /** What `undo` would take back. */
  get undoable(): string | undefined {
    return this.mayWrite ? this.undos.at(-1)?.message : undefined;
  }

  /** Whether anything has been pressed in the stored game. */
  get hasMoves(): boolean {
    return /^hold /m.test(this.known.game ?? "");
  }

  /** Whatever has been played or saved meanwhile goes behind all the rest, so that Undo comes round to each. */
  undo(): void {
    const [last, earlier] = [this.undos.at(-1), this.undos.slice(0, -1)];
    if (!last) return;
    if (this.hasMoves || last.successor !== this.known.eeprom) {
      // With the same saves on both sides, it holds only a game.
      earlier.unshift({ message: REDO, ...this.known, successor: last.eeprom === this.known.eeprom ? last.eeprom : "" });
    }
    for (const kind of KINDS) this.write(kind, last[kind]);
    this.undos = earlier;
  }

  forgetUndos(): void {
    this.undos = [];
  }

  private get undos(): Undo[] {
    try {
      const list: unknown = JSON.parse(this.read("undo")?.replace(VERSION, "") ?? "[]");
      return Array.isArray(list) ? list : [];
    } catch {
      return [];
    }
  }

  private set undos(list: Undo[]) {
    if (this.mayWrite) forBrowser.write(this.key("undo"), list.length > 0 ? VERSION + JSON.stringify(list) : null);
  }

  private key(kind: Kind | "undo"): string {
    return `gridcade.${kind}.${this.owner.name}`;
  }

  private read(kind: Kind | "undo"): string | null {
    return forBrowser.read(this.key(kind));
  }

  private write(kind: Kind, text: string | null): void {
    if (!this.mayWrite) return;
    this.known[kind] = text;
    if (forBrowser.write(this.key(kind), text) || this.hasWarned) return;
    this.hasWarned = true;
    const advice = this.owner.hasSaves ? " To keep your scores, download the EEPROM." : "";
    notify(`This browser’s storage is blocked or full, so the game lasts only until the page is closed.${advice}`);
  }
}

function encode(eeprom: number[]): string {
  return VERSION + eeprom.map((byte) => byte.toString(16).padStart(2, "0")).join("");
}
