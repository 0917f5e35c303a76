// A handheld's games from the release before, which need its firmware.

import assert from "node:assert/strict";
import { deflateSync } from "node:zlib";
import { DESKTOP, type Scenarios } from "./harness";
import { sample } from "./saves";

const WON = ["up x2", "blue x3", "down", "blue", "up", "right", "blue", "down", "blue", "up", "right", "blue"];

export function earlier({ inChromium }: Scenarios): void {
  inChromium("a handheld's stored game of version 1 outlasts a failed fetch and goes on, and its link shows a result", DESKTOP, async (open) => {
    const player = await open("?console=tictactoe");
    const texts = [`1:${sample("cli/tests/samples/handheld-v1.txt")}`, `1:${sample("cli/tests/samples/arcade-v1.bin").toString("hex")}`];
    const stored = () => Promise.all(["game", "eeprom", "undo"].map((kind) => player.stored(`gridcade.${kind}.arcade`)));
    await player.page.evaluate(([game = "", eeprom = ""]) => {
      Object.assign(localStorage, { "gridcade.game.arcade": game, "gridcade.eeprom.arcade": eeprom });
      window.fetch = () => Promise.reject(new TypeError("offline"));
    }, texts);
    await player.click("Arcade");
    assert.match(await player.notice(), /could not be fetched.*left as it is/);
    await player.type("ArrowUp", "Space", "ArrowRight");
    await player.reload();
    assert.match(await player.notice(), /from an earlier release/);
    assert.match(await player.text(), /PAUSED/);
    assert.deepEqual((await stored()).slice(1), [texts[1], null]);

    await player.type("Space");
    await player.wait(1000);
    const position = await player.position();
    assert.equal((await player.cells()).length, 81);
    assert.match((await stored())[0] ?? "", /^1:version 2\n/);
    await player.reload();
    assert.deepEqual([await player.position(), await player.notice()], [position, ""]);

    const script = `version 1\nwait 1s\n${WON.map((presses) => `press ${presses}\n`).join("")}wait 1s`;
    await player.go(`?console=pocket#game=1.${deflateSync(script).toString("base64url")}`);
    await player.isTold("from an earlier release");
    assert.match(await player.text(), /X WINS/);
  });
}
