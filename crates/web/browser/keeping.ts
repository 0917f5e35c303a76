// No game is lost: not by leaving the page, and not to another tab.

import assert from "node:assert/strict";
import { highscores, winDemo } from "./games";
import { CONSOLES, DESKTOP, heldFramesAnd, type Player, type Scenarios } from "./harness";

/** On every console these keys start a game and change its board. */
export async function playALittle(player: Player): Promise<string> {
  for (const keys of [["Space"], ["x"], ["Space"], ["Space"]]) {
    if ((await player.cells()).length === 0) await player.type(...keys);
  }
  for (let presses = 0; presses < 3 && (await player.cells()).length === 0; presses++) await player.type("Space");
  const fresh = await player.position();
  // Two tiles of 2048 may be dealt into a corner, where only a third way moves them.
  await player.type("Space", "ArrowDown", "ArrowLeft", "ArrowUp");
  await player.wait(1000);
  const position = await player.position();
  assert((await player.cells()).length > 0 && position !== fresh, position);
  return position;
}

export async function choose(player: Player, name: string): Promise<void> {
  await player.page.locator(`[data-console="${name}"]`).press("Enter");
  await player.wait(1000);
}

function withoutLocks(): void {
  Object.defineProperty(navigator, "locks", { value: undefined });
}

export function keeping({ inBoth, inChromium }: Scenarios): void {
  inBoth("every console's game outlives its own tab's link, other consoles and a reload", DESKTOP, async (open) => {
    const player = await open("");
    const positions = new Map<string, string>();
    for (const name of CONSOLES) {
      await choose(player, name);
      positions.set(name, await playALittle(player));
      await choose(player, name);
      assert.equal(await player.position(), positions.get(name), name);
    }
    await player.reload();
    for (const name of CONSOLES.toReversed()) {
      await choose(player, name);
      assert.equal(await player.position(), positions.get(name), name);
    }
  });

  inBoth("a game from a seed outlives a reload, the guide and Back, with its clock", DESKTOP, async (open) => {
    const player = await open("?console=mines&seed=1");
    const position = await playALittle(player);
    await player.wait(20_000);
    await player.reload();
    assert.equal(await player.position(), position);
    assert.match(await player.text(), /4:3\d/);
    await player.page.getByRole("link", { name: "Build guide" }).click();
    await player.page.getByRole("link", { name: "Build guides" }).first().waitFor();
    await player.page.evaluate("setTimeout(() => history.back())");
    await player.page.locator(".chip").waitFor();
    await player.type("ArrowUp", "ArrowDown");
    assert.equal(await player.position(), position);
    assert.equal(await player.page.locator("#board:focus").count(), 1);
  });

  inBoth("a second tab waits, and takes a won game over with its score", DESKTOP, async (open) => {
    const first = await open("?console=2048");
    await winDemo(first, 1);
    const second = await open("?console=2048");
    assert.match(await second.notice(), /2048 is open in another tab/);
    await second.type("x", "c");
    assert.match(await first.text(), /NAME BAA/);
    await second.click("Take over");
    await first.isTold("open in another tab");
    await first.type("c");
    await second.type("Space");
    await first.click("Take over");
    assert.match(await highscores(first), /1\. BAA - 2048/);
    await first.page.close();
    await second.click("Take over");
    assert.match(await second.text(), /1\. BAA - 2048/);
  });

  inChromium("with no locks, as over plain HTTP, the newer tab has the game", DESKTOP, async (open) => {
    const first = await open("?console=mines", heldFramesAnd(withoutLocks));
    const position = await playALittle(first);
    const second = await open("?console=mines", heldFramesAnd(withoutLocks));
    await second.type("ArrowUp", "ArrowDown");
    await first.isTold("open in another tab");
    assert.equal(await second.position(), position);
  });
}
