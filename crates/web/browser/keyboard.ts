// The focus, and keys on other keyboards.

import assert from "node:assert/strict";
import { highscores, winDemo } from "./games";
import { DESKTOP, type Player, type Scenarios } from "./harness";

const TO_SUDOKU = ["s", "s", "Space", "Space"];
/** The keys that lead to each one's board. */
const SUDOKUS = { arcade: TO_SUDOKU, pocket: TO_SUDOKU, "sudoku-lcd": ["Space", "x"], "sudoku-nokia": [] };

/** Sends a key as another layout or system would, which Playwright cannot. */
async function send({ page }: Player, type: string, event: { code: string; key: string; metaKey?: boolean }): Promise<void> {
  await page.evaluate(([type, event]) => dispatchEvent(new KeyboardEvent(type, event)), [type, event] as const);
}

async function boardShowsFocus({ page }: Player): Promise<boolean> {
  return page.locator("#board").evaluate((board) => board.matches(":focus") && getComputedStyle(board).outlineStyle === "solid");
}

export function keyboard({ inBoth }: Scenarios): void {
  inBoth("whatever the keyboard has used, the focus goes to the board", DESKTOP, async (open) => {
    const player = await open("?console=2048");
    const names = ["Minesweeper", "Minesweeper", "Mute", "Power-cycle", "holding blue", "Copy link to this game", "Close"];
    for (const name of names) {
      await player.page.locator(`:is(a, button):text-is("${name}")`).press("Enter");
      await player.wait(1000);
      assert(await boardShowsFocus(player), name);
    }
    await player.type("Space");
    assert.equal((await player.cells())[0], "0");
    await player.page.locator("#mute").focus();
    await player.page.evaluate("history.back()");
    await player.page.locator("#title", { hasText: "2048" }).waitFor();
    await player.wait();
    assert(await boardShowsFocus(player));
  });

  inBoth("Space works the board's button that has the focus, and not the main action", DESKTOP, async (open) => {
    const player = await open("?console=mines");
    await player.page.getByRole("button", { name: "red: flag" }).focus();
    await player.type("Space");
    assert.match(await player.text(), /NORMAL/);
    assert.deepEqual(new Set(await player.cells()), new Set(["covered"]));
  });

  inBoth("keys go by their place, and none sticks under Cmd", DESKTOP, async (open) => {
    const player = await open("?console=mines");
    for (const event of [{ code: "KeyD", key: "в" }, { code: "KeyS", key: "o" }, { code: "KeyQ", key: "a" }]) {
      for (const type of ["keydown", "keyup"]) await send(player, type, event);
    }
    await player.wait();
    assert.equal(await player.cursor(), 17);
    await send(player, "keydown", { code: "KeyD", key: "d" });
    await send(player, "keydown", { code: "MetaLeft", key: "Meta", metaKey: true });
    await send(player, "keyup", { code: "MetaLeft", key: "Meta" });
    await player.wait(1000);
    assert.equal(await player.cursor(), 18);
  });

  inBoth("letters spell a name, digits are written in a Sudoku, and both are keys elsewhere", DESKTOP, async (open) => {
    const player = await open("?console=2048");
    await winDemo(player, 0);
    await player.type("Shift+M", "a", "x", "Enter");
    assert.match(await highscores(player), /1\. MAX - 2048/);
    for (const [name, opening] of Object.entries(SUDOKUS)) {
      await player.go(`?console=${name}&seed=1`);
      await player.type(...opening);
      await player.wait(1000);
      const blank = (await player.cells()).indexOf("empty");
      await player.type(...Array<string>(blank).fill("d"), "3");
      // A handheld marks it if it repeats.
      assert.match((await player.cells())[blank] ?? "", /^3( marked)?$/, name);
      await player.type("Backspace");
      assert.equal((await player.cells())[blank], "empty", name);
    }
  });

  inBoth("the self-test's button is named, and is not held at the next power cycle", DESKTOP, async (open) => {
    const player = await open("?console=mines");
    await player.click("holding red: self-test");
    await player.wait(1000);
    assert.match(await player.text(), /SELF-TEST/);
    await player.click("Power-cycle");
    await player.wait(1000);
    assert.match(await player.text(), /EASY/);
  });
}
