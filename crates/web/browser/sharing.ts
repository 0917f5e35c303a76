// Links and recordings.

import assert from "node:assert/strict";
import { deflateSync, inflateSync } from "node:zlib";
import { CONSOLES, DESKTOP, heldFramesAnd, type Player, type Scenarios } from "./harness";
import { choose, playALittle } from "./keeping";
import { sample } from "./saves";

async function share(player: Player): Promise<string> {
  await player.page.locator("#notice input").evaluateAll((fields) => fields.forEach((field) => field.remove()));
  await player.click("Copy link to this game");
  return player.page.getByRole("textbox", { name: "Link to this game" }).inputValue();
}

function ownGames({ page }: Player): Promise<string[][]> {
  return page.evaluate(() => Object.entries(localStorage).sort());
}

export function sharing({ inBoth, inChromium }: Scenarios): void {
  inBoth("every console's link opens its very position, and leaves the receiver's saves alone", DESKTOP, async (open) => {
    const [sender, receiver] = [await open(""), await open(sample("web/browser/link-v1.txt").toString().trim())];
    assert.deepEqual([(await receiver.cells())[17], await receiver.cursor()], ["0", 17]);
    for (const name of CONSOLES) {
      await sender.page.bringToFront();
      await choose(sender, name);
      const [position, address] = [await playALittle(sender), sender.page.url()];
      const link = await share(sender);
      assert.equal(sender.page.url(), address);
      await receiver.page.bringToFront();
      await receiver.go(link);
      await receiver.isTold("shared game");
      assert.equal(await receiver.position(), position, name);
    }
  });

  inChromium("a shared game is played on, outlives a reload and saves nothing", DESKTOP, async (open) => {
    const player = await open("?console=mines");
    await player.page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
    await player.type("x");
    const link = await share(player);
    assert.equal(await player.page.evaluate("navigator.clipboard.readText()"), link);
    const own = await playALittle(player);
    await player.go(link);
    const before = await ownGames(player);
    assert.match(await player.text(), /NORMAL/);
    await player.type("x");
    await player.reload();
    assert.match(await player.text(), /HARD/);
    assert.deepEqual(await ownGames(player), before);
    await player.download("Download EEPROM", "shared-mines.bin");
    assert.deepEqual(await player.page.locator("#notice button").allTextContents(), ["Back to its position", "Go to my game"]);
    await player.click("Back to its position");
    assert.match(await player.text(), /NORMAL/);
    await player.type("x");
    await player.go(link);
    assert.match(await player.text(), /NORMAL/, "the link opens at its position again");
    await player.click("Go to my game");
    assert.equal(await player.position(), own);
  });

  inBoth("a seed's link deals the same game again, and gives the last one back", DESKTOP, async (open) => {
    const player = await open("?console=sudoku-nokia&seed=42");
    const [dealt, played] = [await player.position(), await playALittle(player)];
    await player.go("?console=sudoku-nokia&seed=42");
    assert.equal(await player.position(), dealt);
    await player.reload();
    await player.click("Undo");
    assert.equal(await player.position(), played);
  });

  inBoth("a bad link is explained, as text", DESKTOP, async (open) => {
    const player = await open("?console=<i>pong</i>");
    assert.match(await player.notice(), /no console called “<i>pong<\/i>”/);
    await player.go("?console=mines&seed=18446744073709551616");
    assert.match(await player.notice(), /not a whole number below/);
    const own = await playALittle(player);
    const code = (script: string) => `1.${deflateSync(script).toString("base64url")}`;
    for (const [game, expected] of [
      [code("press blue\n").slice(0, -3), "cut short"],
      ["2.abc", "a later release"],
      [code("\n".repeat(5_000_000)), "limit of 1024 KiB"],
      [code("wait 365d"), "limit of 6 hours"],
      [code("<img/src=x>"), 'unknown command "<img/src=x>"'],
    ] as const) {
      await player.page.evaluate((game) => void (location.hash = `game=${game}`), game);
      await player.isTold(expected);
      assert.equal(await player.position(), own);
    }
  });

  inChromium("a downloaded script is replayed on its own console, up to a size", DESKTOP, async (open) => {
    const player = await open("?console=tictactoe");
    const position = await playALittle(player);
    const script = await player.download("Download script");
    await player.click("Minesweeper");
    assert.match(await player.load("huge.txt", Buffer.alloc(1_100_000, "\n"), "Replay a script"), /limit of 1024 KiB/);
    await player.pick("Replay a script", "game.txt", Buffer.from(`\ufeff${script}`.replaceAll("\n", "\r\n"), "utf16le"));
    await player.isTold("shared game");
    assert.equal(await player.position(), position);
    await player.type("Space");
    await player.pick("Replay a script", "game.txt", script);
    await player.repeat(() => player.wait(), async () => (await player.position()) === position);
  });

  inBoth("a link holds only the latest game, and needs no streams of the browser's", DESKTOP, async (open) => {
    const withoutStreams = () => Object.assign(window, { CompressionStream: undefined, DecompressionStream: undefined });
    const player = await open("?console=mines", heldFramesAnd(withoutStreams));
    for (const keys of Array<string[]>(6).fill(["c", "s", "Space d d s"]).flat()) await player.type(...keys.split(" "));
    const [position, link] = [await player.position(), await share(player)];
    const script = inflateSync(Buffer.from(link.split("#game=1.")[1] ?? "", "base64url")).toString();
    assert.equal(script.match(/^hold /gm)?.length, 5);
    await player.go(link);
    await player.isTold("shared game");
    assert.equal(await player.position(), position);
  });
}
