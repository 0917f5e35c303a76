// Generated from the Rust types by `UPDATE_EXPECT=1 cargo test -p gridcade-web`.

export type Request = "catalogue" | { "restore": [string, Array<number>] } | { "import": Picked } | { "vet": [string, string] } | { "replay": [string, string] } | "catchUp" | { "start": { console: string, seed: string, eeprom: Array<number> | null, } } | { "move": Move } | { "advance": number } | "finish" | "eeprom" | "script";

export type Move = { "hold": string } | { "release": string } | { "turn": [string, number] } | { "lean": [number, number] } | { "point": [[number, number], boolean] } | { "powerCycle": string | null };

export type Profile = { name: string, title: string, summary: string, howToPlay: Array<string>, 
/**
 * What each kind of click does.
 */
clicks: [string, string], chip: string, hasSaves: boolean, 
/**
 * What flashing it means for the saves on a board.
 */
fateOfSaves: string, readsPacks: boolean, 
/**
 * The input that starts the self-test when it is held at power-on.
 */
selfTest: number, parts: Array<WiredPart>, };

export type WiredPart = { 
/**
 * The names of the chip's pins that it is wired to.
 */
pins: Array<string>, } & ({ "kind": "button", name: string, input: number, does: string | null, } | { "kind": "joystick" } | { "kind": "knob", name: string, } | { "kind": "buzzer" } | { "kind": "led", name: string, } | { "kind": "matrix" } | { "kind": "tft" } | { "kind": "nokia" } | { "kind": "characters" } | { "kind": "oled" });

export type Frame = { timeMs: number, leds: Array<[string, [number, number, number]]>, matrix: Array<[number, number, number]>, 
/**
 * When the buzzer's sound changed, and to what frequency. Zero is silence.
 */
notes: Array<[number, number]>, volume: number, faults: Array<string>, knobs: Array<[string, number]>, 
/**
 * Moves have been made and have had their effect, so the game is worth keeping again.
 */
hasNewMoves: boolean, 
/**
 * The width and height of a new picture of the display.
 */
picture: [number, number] | null, 
/**
 * A new reading of the display.
 */
words: Words | null, 
/**
 * The EEPROM, when a save has just ended.
 */
eeprom: Array<number> | null, };

export type Words = { text: Array<string>, 
/**
 * A menu's selected line, or a keypad's key.
 */
selected: string | null, 
/**
 * Each cell in words.
 */
rows: Array<Array<string>>, cursor: [number, number] | null, };

export type Picked = { bytes: Array<number>, text: string, };

export type Imported = { eeprom: Array<number>, 
/**
 * How many puzzles its pack has.
 */
puzzles: number | null, 
/**
 * What could not be read of it.
 */
damage: Array<string>, };
