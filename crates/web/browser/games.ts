// Whole games, and every kind of control on every console.

import assert from "node:assert/strict";
import { DESKTOP, PHONE, type Player, type Scenarios } from "./harness";

/** Fills in the zeros of a 4x4 Sudoku. */
function solve(cells: number[]): number[] | undefined {
  const blank = cells.indexOf(0);
  if (blank < 0) return cells;
  // Two cells share a row, a column or a box if their places agree in these bits.
  const sees = (other: number) => [0b1100, 0b0011, 0b1010].some((bits) => (other & bits) === (blank & bits));
  const digits = [1, 2, 3, 4].filter((digit) => !cells.some((each, other) => each === digit && sees(other)));
  return digits.map((digit) => solve(cells.with(blank, digit))).find(Boolean);
}

/** Walks over the grid in reading order, and has `enter` put the right digit in each blank. */
async function winSudoku(player: Player, enter: (digit: number) => Promise<void>): Promise<void> {
  const puzzle = (await player.cells()).map((cell) => parseInt(cell) || 0);
  const solution = solve(puzzle);
  assert(solution?.length === 16, `no solution to ${puzzle}`);
  for (const [place, digit] of solution.slice(0, puzzle.lastIndexOf(0) + 1).entries()) {
    if (place > 0) await player.type("ArrowRight", ...(place % 4 === 0 ? ["ArrowDown"] : []));
    if (puzzle[place] === 0) await enter(digit);
  }
}

/** Wins the game that starts with two 1024 tiles, and spells a name that starts `ups` past A. */
export async function winDemo(player: Player, ups: number): Promise<void> {
  await player.click("holding pause");
  await player.type("Space", "ArrowLeft");
  assert.match(await player.text(), /YOU WIN/);
  await player.wait(4000);
  await player.type(...Array<string>(ups).fill("ArrowUp"));
}

export async function highscores(player: Player): Promise<string> {
  await player.type("ArrowDown", "Space");
  return player.text();
}

/** The keys that lead to a board with a cursor. */
const OPENINGS: Record<string, string[]> = { "sudoku-lcd": ["Space", "x"], "sudoku-nokia": [], mines: [] };

export function games({ inBoth, inChromium }: Scenarios): void {
  inBoth("sudoku-lcd is won with the keyboard", DESKTOP, async (open) => {
    const player = await open("?console=sudoku-lcd&seed=1");
    await player.type("Space", "x");
    await winSudoku(player, (digit) => player.type(...Array<string>(digit).fill("Space")));
    await player.type("x");
    assert.match(await player.text(), /YOU WIN/);
    await player.wait();
    assert.equal(await player.page.locator("#leds").textContent(), "status LED green");
  });

  inBoth("sudoku-nokia is won by dragging the knob", DESKTOP, async (open) => {
    const player = await open("?console=sudoku-nokia&seed=1");
    const [{ x, y }, { mouse }] = [await player.find("number"), player.page];
    await winSudoku(player, async (digit) => {
      const angle = ((digit - 2) * 54 * Math.PI) / 180;
      await player.type("Space");
      await mouse.move(x, y - 15);
      await mouse.down();
      await mouse.move(x + 60 * Math.sin(angle), y - 60 * Math.cos(angle));
      await mouse.up();
      await player.type("Space");
    });
    assert.match(await player.text(), /SOLVED/);
  });

  inBoth("tictactoe is won with touch, mouse and keys together", PHONE, async (open) => {
    const player = await open("?console=tictactoe&seed=1");
    await player.touch("centre", "centre", "down");
    await player.click("centre");
    for (const wanted of [1, 5, 2]) {
      for (let steps = 0; steps < 9; steps++) {
        await player.wait(700);
        if ((await player.cursor()) === wanted) break;
        await player.type("d");
      }
      await player.type("Enter");
    }
    await player.wait(1000);
    assert.deepEqual((await player.cells()).slice(0, 3), Array(3).fill("blinking red"));
    assert.deepEqual(await player.page.locator(".caption p").allTextContents(), ["Two players", "Red wins"]);
    const spoken = () => player.page.locator("#spoken p").allTextContents();
    const said = await spoken();
    assert.match(said.at(-1) ?? "", /Red wins/);
    await player.wait(5000);
    assert.deepEqual(await spoken(), said);
  });

  inChromium("2048 answers touch, swipes and the mouse", PHONE, async (open) => {
    const player = await open("?console=2048&seed=1");
    await player.click("holding pause");
    await player.touch("continue");
    await player.swipe("canvas", 0, 60);
    assert.deepEqual((await player.cells()).slice(12, 14), ["1024", "1024"]);
    await player.click("pause");
    assert.match(await player.text(), /GAME PAUSED/);
  });

  for (const [name, opening] of Object.entries(OPENINGS)) {
    inBoth(`${name} moves its cursor for keys, mouse and touch`, PHONE, async (open) => {
      const player = await open(`?console=${name}&seed=1`);
      await player.type(...opening, "ArrowRight", "d", "l");
      assert.equal(await player.cursor(), 3);
      await player.click("left");
      await player.touch("left");
      assert.equal(await player.cursor(), 1);
      assert.match((await player.page.getByRole("log").textContent()) ?? "", /Row 1, column 2/);
    });
  }

  inChromium("the stick follows a finger, and repeats while the mouse holds it over", PHONE, async (open) => {
    const player = await open("?console=mines&seed=1");
    await player.swipe(".thumb", 0, 40);
    assert.equal(await player.cursor(), 16);
    const [{ x, y }, { mouse }] = [await player.middle(player.page.locator(".thumb")), player.page];
    await mouse.move(x, y);
    await mouse.down();
    await mouse.move(x + 100, y);
    await player.wait(550);
    await mouse.up();
    await player.wait();
    assert.equal(await player.cursor(), 19);
  });
}
