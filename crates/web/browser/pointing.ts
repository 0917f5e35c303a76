// Clicks, taps and long presses on the display. `src/tests/pointing.rs` goes through every cell and screen.

import assert from "node:assert/strict";
import { DESKTOP, PHONE, type Scenarios, type Shares } from "./harness";
import { choose } from "./keeping";

const tile = (place: number): Shares => [((place % 16) + 0.5) / 16, (Math.floor(place / 16) + 4.5) / 12];

/** TIC-TAC-TOE, NEW GAME and the last cell. */
const MARK_IN_CORNER: Record<string, Shares[]> = {
  arcade: [[0.55, 0.66], [0.55, 0.25], [0.5, 0.75]],
  pocket: [[0.4, 0.65], [0.3, 0.25], [0.4, 0.8]],
};

export function pointing({ inBoth }: Scenarios): void {
  inBoth("a click reveals, and a right click or a long press flags", DESKTOP, async (open) => {
    const player = await open("?console=mines&seed=1");
    await player.point(tile(72));
    const cells = await player.cells();
    assert.deepEqual([cells[72], await player.cursor()], ["0", 72]);
    const [first, last] = [cells.indexOf("covered"), cells.lastIndexOf("covered")];
    await player.point(tile(first), "right");
    const [{ x, y }, { mouse }] = [await player.onDisplay(tile(last)), player.page];
    await mouse.move(x, y);
    await mouse.down();
    while ((await player.cursor()) !== last) await player.wait();
    await mouse.up();
    await player.wait();
    assert.deepEqual(await player.cells(), cells.with(first, "flag").with(last, "flag"));
    assert.deepEqual(await player.page.locator(".label b").allTextContents(), ["reveal", "flag", "new game"]);
  });

  inBoth("the handhelds lead the page, and are played by taps from the launcher on", PHONE, async (open) => {
    const player = await open("");
    assert.deepEqual((await player.page.locator("nav a").allTextContents()).slice(0, 2), ["Arcade", "Pocket"]);
    assert.equal(await player.page.locator("#title").textContent(), "Arcade");
    for (const [name, places] of Object.entries(MARK_IN_CORNER)) {
      await choose(player, name);
      for (const place of places) await player.point(place, "tap");
      assert.deepEqual(await player.cells(), [...Array(8).fill("empty"), "X"], name);
    }
  });

  inBoth("taps work each kind of display", PHONE, async (open) => {
    const player = await open("?console=sudoku-lcd&seed=1");
    await player.point([0.5, 0.5], "tap");
    await player.point([0.3, 0.6], "tap");
    assert.equal((await player.cells()).filter((cell) => cell === "empty").length, 9);
    await player.point([0.47, 0.82], "tap");
    assert.equal(await player.cursor(), 15);

    await player.go("?console=sudoku-nokia&seed=1");
    const blank = (await player.cells()).lastIndexOf("empty");
    await player.point([0.1 + (blank % 4) * 0.129, 0.17 + (blank >> 2) * 0.218], "tap");
    assert.equal((await player.cells())[blank], "1");
    assert.equal(await player.page.getByRole("slider").getAttribute("aria-valuenow"), "255");

    await choose(player, "2048");
    await player.click("holding pause");
    await player.point([0.5, 0.48], "tap");
    await player.point([0.5, 0.9], "tap");
    assert.deepEqual((await player.cells()).slice(12, 14), ["1024", "1024"]);

    await choose(player, "tictactoe");
    await player.point([0.85, 0.85], "tap");
    assert.deepEqual([(await player.cells())[8], await player.text()], ["red", "Two players\nGreen to move"]);
  });
}
