// The EEPROM: in storage and in files, and puzzles.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { highscores, winDemo } from "./games";
import { DESKTOP, heldFramesAnd, type Player, ROOT, type Scenarios } from "./harness";

const KEY = "gridcade.eeprom.mines";

const PUZZLE = ".1....2..3....3.";

export function sample(path: string): Buffer {
  return readFileSync(join(ROOT, "crates", path));
}

/** Opens Minesweeper in a browser that has stored just these texts. */
async function reopenWith(player: Player, texts: Record<string, string>): Promise<void> {
  await player.click("2048");
  await player.page.evaluate((texts) => {
    for (const kind of ["eeprom", "game", "undo"]) localStorage.removeItem(`gridcade.${kind}.mines`);
    for (const [kind, text] of Object.entries(texts)) localStorage.setItem(`gridcade.${kind}.mines`, text);
  }, texts);
  await player.click("Minesweeper");
  await player.wait();
}

function fillStorage(): void {
  Storage.prototype.setItem = () => {
    throw new DOMException("full", "QuotaExceededError");
  };
}

function blockStorage(): void {
  Object.defineProperty(window, "localStorage", {
    get() {
      throw new DOMException("blocked", "SecurityError");
    },
  });
}

export function saves({ inBoth, inChromium }: Scenarios): void {
  inBoth("leaving the page finishes a save", DESKTOP, async (open) => {
    const player = await open("?console=mines");
    await player.page.keyboard.press("x");
    await player.go("?console=mines");
    assert.match(await player.text(), /NORMAL/);
  });

  inBoth("storage of version 1 is read, and a later version is left alone", DESKTOP, async (open) => {
    const player = await open("?console=mines");
    const stored = (name: string) => sample(`web/browser/${name}-v1.txt`).toString();
    const [eeprom, game] = [stored("stored").trim(), stored("game")];
    await reopenWith(player, { eeprom });
    assert.match(await player.text(), /HARD/);
    await reopenWith(player, { game });
    assert.deepEqual([(await player.cells())[17], await player.cursor()], ["0", 17]);
    await reopenWith(player, { undo: stored("undo") });
    await player.click("Undo");
    assert.equal(await player.cursor(), 17);
    await reopenWith(player, { eeprom, game });
    assert.match(await player.notice(), /not brought back: the saves have changed/);
    assert.equal(await player.stored(KEY), eeprom);
    await reopenWith(player, { game: "2:later" });
    await player.type("x");
    assert.equal(await player.stored("gridcade.game.mines"), "2:later");
    await reopenWith(player, { eeprom: "2:later" });
    await player.type("x");
    assert.match(await player.notice(), /left as it is/);
    assert.equal(await player.stored(KEY), "2:later");
  });

  for (const [state, prepare] of Object.entries({ blocked: blockStorage, full: fillStorage })) {
    inBoth(`with storage ${state} the page says so, and a visit to another console loses nothing`, DESKTOP, async (open) => {
      const player = await open("?console=2048", heldFramesAnd(prepare));
      assert.match(await player.notice(), /download the EEPROM/);
      await winDemo(player, 1);
      await player.type("Space");
      await player.click("Minesweeper", "2048");
      assert.match(await highscores(player), /1\. BAA - 2048/);
    });
  }

  inChromium("a loaded EEPROM can be undone, whatever is refused or played meanwhile", DESKTOP, async (open) => {
    const player = await open("?console=mines");
    await player.type("x");
    const image = await player.download("Download EEPROM");
    assert.equal(image.length, 1024);
    await player.type("x", "Space");
    const [before, position] = [await player.stored(KEY), await player.position()];
    await player.load("mines.bin", image);
    assert.match(await player.text(), /NORMAL/);
    assert.match(await player.load("<b>short", image.subarray(0, 512)), /not load <b>short.*512 bytes.*1024/);
    assert.match(await player.load("huge", Buffer.alloc(1_100_000)), /not load huge.*larger than/);
    await player.load("blank.bin", Buffer.alloc(1024, 0xff));
    await player.click("Undo", "Undo");
    assert.deepEqual([await player.stored(KEY), await player.position()], [before, position]);
    await player.load("again.bin", image);
    await player.type("x");
    const played = await player.stored(KEY);
    await player.click("Undo");
    assert.equal(await player.stored(KEY), before);
    await player.click("Undo");
    assert.equal(await player.stored(KEY), played, "what was saved meanwhile comes back too");
    await player.click("Close");
    assert.equal(await player.notice(), "");
    await player.click("2048");
    assert.match(await player.load("other.bin", image), /saves of Minesweeper/);
    await winDemo(player, 0);
    await player.type("Space", "Space", "x");
    const damaged = await player.download("Download EEPROM");
    damaged.writeUInt8(0, 77);
    assert.match(await player.load("damaged.bin", damaged), /Loaded.*But its top five could not be read/);
  });

  inBoth("saves that come back after the site's data is cleared stay, until they are erased", DESKTOP, async (open) => {
    const player = await open("?console=mines");
    await player.type("x");
    await player.page.evaluate("localStorage.clear()");
    await player.reload();
    await player.go("?console=mines&seed=5");
    assert.match(await player.text(), /NORMAL/);
    await player.click("Erase saves", "Erase saves");
    await player.reload();
    await player.wait(1000);
    assert.match(await player.text(), /EASY/);
    await player.click("Undo");
    assert.match(await player.text(), /NORMAL/);
  });

  inChromium("Undo comes round to every game, and no run of seeds pushes erased saves out", DESKTOP, async (open) => {
    const player = await open("?console=mines");
    await player.type("x");
    await player.click("Erase saves");
    // The cursor tells the games apart.
    for (const seed of [1, 2, 3, 4, 5]) {
      await player.type(...Array<string>(seed).fill("d"));
      await player.go(`?console=mines&seed=${seed}`);
    }
    await player.type("s");
    const seen = [];
    for (let turn = 0; turn < 7; turn++) {
      await player.click("Undo");
      seen.push(`${/EASY|NORMAL/.exec(await player.text())} ${await player.cursor()}`);
      if (turn === 0) assert.match(await player.notice(), /comes round to what it has replaced/);
    }
    assert.deepEqual(seen, ["EASY 5", "EASY 4", "EASY 3", "EASY 2", "NORMAL 0", "EASY 16", "EASY 5"]);
  });

  inChromium("a setting that blanks the display is named, and can be reset", DESKTOP, async (open) => {
    const player = await open("?console=sudoku-lcd");
    await player.click("holding check: self-test");
    await player.repeat(() => player.type("x"), async () => (await player.text()).includes("MJKDZ"));
    await player.type("Space");
    await player.reload();
    assert.match(await player.notice(), /setting MJKDZ suits another make of display/);
    await player.click("Reset the settings");
    await player.wait(1000);
    assert.match(await player.text(), /SUDOKU/);
    assert.doesNotMatch(await player.notice(), /MJKDZ/);
  });

  inChromium("a handheld takes over the scores of 2048, and keeps them", DESKTOP, async (open) => {
    const player = await open("?console=pocket");
    assert.match(await player.load("2048.hex", sample("dev/checks/tests/samples/2048-v1.hex")), /restarted the board\.Undo/);
    await player.reload();
    await player.type("ArrowDown", "Space", "ArrowUp", "ArrowUp", "Space");
    assert.match(await player.text(), /1\. XYZ - 19936/);
  });

  inBoth("typed puzzles and the ready packs are dealt, and the contrast stays", DESKTOP, async (open) => {
    const player = await open("?console=sudoku-nokia");
    const settings = async () => (await player.stored("gridcade.eeprom.sudoku-nokia"))?.slice(2, 66);
    const dealt = async () => (await player.cells()).map((cell) => parseInt(cell) || ".").join("");
    await player.load("settings.hex", sample("dev/checks/tests/samples/sudoku-nokia-v1.hex"));
    const before = await settings();
    assert.notEqual(before, "ff".repeat(32));
    const utf16 = Buffer.from(`\ufeffMein Rätsel\r\n${PUZZLE}\r\n`, "utf16le");
    for (const [name, file] of Object.entries({ little: utf16, big: Buffer.from(utf16).swap16(), plain: Buffer.from(PUZZLE) })) {
      assert.match(await player.load(`${name}.txt`, file, "Load puzzles"), /Loaded .* \(1 puzzle\)/);
      assert.equal(await dealt(), PUZZLE);
    }
    assert.match(await player.load("bad.txt", Buffer.from("\n11..............")), /line 2: the puzzle 11.* breaks the rules/);
    for (const [name, blanks] of Object.entries({ Easy: [5, 7], Mixed: [6, 12], Hard: [11, 12] } as const)) {
      await player.click(`${name} pack`);
      await player.isTold(`the ${name.toLowerCase()} pack (59 puzzles)`);
      const count = (await dealt()).split(".").length - 1;
      assert(blanks[0] <= count && count <= blanks[1], name);
    }
    assert.equal(await settings(), before);
  });
}
