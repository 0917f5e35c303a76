// What the browser keeps for a console between visits. Each text starts with `1:`, its format's version.

import { notify, reason } from "./notice";
import type { Bench, Profile } from "./protocol";
import { forBrowser } from "./storage";

const VERSION = "1:";
const MOST_UNDOS = 5;

/** The EEPROM as two hex digits a byte, and the game as a recording. */
const KINDS = ["eeprom", "game"] as const;
type Kind = (typeof KINDS)[number];
type Texts = Record<Kind, string | null>;

/** What was stored before something replaced it, and what that was. */
interface Undo extends Texts {
  message: string;
}

export class Saves {
  /** What storage held when this tab last read or wrote it. */
  private readonly known: Texts;
  /** What is stored could not be read, so it must not be written over. */
  private readonly guarded = new Set<Kind>();
  private hasWarned = false;

  constructor(
    private readonly bench: Bench,
    private readonly profile: Profile,
  ) {
    this.known = { eeprom: this.read("eeprom"), game: this.read("game") };
  }

  loadEeprom(): number[] | null {
    const text = this.known.eeprom;
    if (text === null) return null;
    try {
      if (!/^1:([0-9a-f]{2})*$/.test(text)) throw new Error("it is damaged, or a later release wrote it");
      const bytes = (text.slice(VERSION.length).match(/../g) ?? []).map((digits) => parseInt(digits, 16));
      return this.bench.restore(this.profile.name, bytes);
    } catch (error) {
      for (const kind of KINDS) this.guarded.add(kind);
      notify(`The stored EEPROM cannot be used: ${reason(error)}. It is left as it is, and this game is not saved.`);
      return null;
    }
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

  /** Keeps the game, and the EEPROM if the console has written to it, unless that would destroy something. */
  keep(script: string, eeprom: number[] | null): void {
    if (this.isOvertaken) return;
    if (eeprom && !this.guarded.has("eeprom")) this.write("eeprom", encode(eeprom));
    if (!this.guarded.has("game")) this.write("game", VERSION + script);
  }

  /** Drops the game, and with `eeprom` the saves too, in a way that can be undone. */
  replace(message: string, eeprom?: number[]): void {
    this.undos = [...this.undos, { message, ...this.known }].slice(-MOST_UNDOS);
    this.write("game", null);
    if (eeprom) this.write("eeprom", encode(eeprom));
  }

  /** What `undo` would take back. */
  get undoable(): string | undefined {
    return this.undos.at(-1)?.message;
  }

  undo(): void {
    const [last, earlier] = [this.undos.at(-1), this.undos.slice(0, -1)];
    if (!last) return;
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
    forBrowser.write(this.key("undo"), list.length > 0 ? VERSION + JSON.stringify(list) : null);
  }

  private key(kind: Kind | "undo"): string {
    return `gridcade.${kind}.${this.profile.name}`;
  }

  private read(kind: Kind | "undo"): string | null {
    return forBrowser.read(this.key(kind));
  }

  private write(kind: Kind, text: string | null): void {
    this.known[kind] = text;
    if (forBrowser.write(this.key(kind), text) || this.hasWarned) return;
    this.hasWarned = true;
    const advice = this.profile.hasSaves ? " To keep your scores, download the EEPROM." : "";
    notify(`This browser’s storage is blocked or full, so the game lasts only until the page is closed.${advice}`);
  }
}

function encode(eeprom: number[]): string {
  return VERSION + eeprom.map((byte) => byte.toString(16).padStart(2, "0")).join("");
}
