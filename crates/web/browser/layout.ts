// What fits where, and access.

import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import axe from "axe-core";
import { ADDRESS, CONSOLES, DESKTOP, PHONE, type Player, ROOT, type Scenarios } from "./harness";
import { choose } from "./keeping";
import { sample } from "./saves";

interface Box {
  name: string;
  left: number;
  top: number;
  right: number;
  bottom: number;
}

/** Where each shown element is on the page. */
function boxes({ page }: Player, selector: string): Promise<Box[]> {
  return page.locator(selector).evaluateAll((all) => {
    scrollTo(0, 0);
    return all
      .filter((each) => each.checkVisibility())
      .map((each) => ({ name: each.outerHTML.slice(0, 80), ...each.getBoundingClientRect().toJSON() }));
  });
}

/** What is wider inside than out, so that it scrolls or is cut. */
export function overflowing({ page }: Player, selector: string): Promise<string[]> {
  return page
    .locator(selector)
    .evaluateAll((all) => all.filter((each) => each.scrollWidth > each.clientWidth).map((each) => each.outerHTML.slice(0, 80)));
}

export async function seriousFindings({ page }: Player): Promise<string[]> {
  await page.evaluate(`window.axe || (() => { ${axe.source} })(); null`);
  const { violations } = await page.evaluate<axe.AxeResults>("axe.run({ resultTypes: ['violations'], preload: false })");
  const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
  return serious.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
}

export function layout({ inBoth, inChromium }: Scenarios): void {
  inBoth("on a laptop every board is drawn, and is all in view with its rules", DESKTOP, async (open) => {
    const player = await open("");
    for (const name of CONSOLES) {
      await choose(player, name);
      const { width, height } = DESKTOP.viewport;
      const all = await boxes(player, "#board, #how");
      assert.deepEqual([all.length, all.filter(({ right, bottom }) => right > width || bottom > height)], [2, []], name);
      const shades = await player.page.locator("canvas").evaluateAll((all: HTMLCanvasElement[]) => {
        const pixels = all.map((each) => each.getContext("2d")?.getImageData(0, 0, each.width, each.height).data);
        return pixels.map((levels) => new Set(levels).size);
      });
      assert(name === "tictactoe" || (shades[0] ?? 0) > 4, `${name} is blank`);
    }
  });

  inBoth("at 320 px nothing overflows, and every target has 44 px to itself", PHONE, async (open) => {
    const player = await open("?console=pong");
    for (const name of ["", ...CONSOLES]) {
      if (name) await choose(player, name);
      assert.deepEqual(await overflowing(player, "html, #board, nav"), [], name);
      const targets = await boxes(player, "a, button, .knob, .well");
      assert.deepEqual(targets.filter((box) => Math.min(box.right - box.left, box.bottom - box.top) < 43.9), [], name);
      const controls = await boxes(player, "#board :is(button, .knob, .well, .surface)");
      const meet = (a: Box, b: Box) => a !== b && a.left < b.right - 1 && b.left < a.right - 1 && a.top < b.bottom - 1 && b.top < a.bottom - 1;
      assert.deepEqual(controls.filter((a) => controls.some((b) => meet(a, b))), [], name);
    }
  });

  inBoth("a notice that stays does not cover the last button", DESKTOP, async (open) => {
    await open("?console=mines");
    const { page } = await open("?console=mines");
    await page.evaluate("scrollTo(0, document.body.scrollHeight)");
    const [button, notice] = [await page.locator("#flash button").boundingBox(), await page.locator("#notice > div").boundingBox()];
    assert(button && notice && button.y + button.height <= notice.y);
  });

  inBoth("on a phone no notice covers the board", PHONE, async (open) => {
    const player = await open(sample("web/browser/link-v1.txt").toString().trim());
    await player.click("Copy link to this game");
    await player.isTold("this very position");
    const [board, ...notices] = await boxes(player, "#board, #notice > div");
    assert(board && notices.length === 2 && notices.every(({ top, bottom }) => bottom <= board.top || top >= board.bottom));
    assert(notices.some(({ bottom }) => bottom <= board.top), "a shared game says so before it is played");
  });

  inBoth("at 320 px no guide or table overflows", PHONE, async (open) => {
    const player = await open("");
    const guides = readdirSync(join(ROOT, "target/web/guides")).filter((file) => file.endsWith(".html"));
    assert(guides.length > CONSOLES.length);
    for (const guide of guides) {
      await player.page.goto(`${ADDRESS}guides/${guide}`);
      assert.deepEqual(await overflowing(player, "html, .table"), [], guide);
    }
  });

  inChromium("no console has a serious axe finding", DESKTOP, async (open) => {
    const player = await open("");
    for (const name of CONSOLES) {
      await choose(player, name);
      assert.deepEqual(await seriousFindings(player), [], name);
    }
  });
}
