// The ways that a project comes to the page, and leaves it as one file.

import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { crc32, deflateRawSync } from "node:zlib";
import { ADDRESS, DESKTOP, type Player, ROOT, type Scenarios } from "./harness";
import { playALittle } from "./keeping";
import { DESK, prints } from "./projects";

type Files = Record<string, Buffer | string>;

const desk = (name: string) => readFileSync(join(DESK, name));
const inUtf16 = (text: Buffer) => Buffer.from(`\ufeff${text}`, "utf16le");
/** Our own server, under a name that makes it another site. */
const ELSEWHERE = ADDRESS.replace("127.0.0.1", "localhost");
/** Text that would run or fetch if it were ever taken for markup. */
const MARKUP = `</script><!--<script><img src="${ELSEWHERE}" onerror="throw 1">$&`;

/** Picks them together. The system's dialog is kept shut, as in `Player.pick`. */
export async function bring(player: Player, files: Files): Promise<void> {
  const picker = player.page.locator("#files");
  await picker.evaluate((input) => input.addEventListener("click", (event) => event.preventDefault(), { once: true }));
  await player.click("Open files or a zip");
  await picker.setInputFiles(Object.entries(files).map(([name, contents]) => ({ name, mimeType: "application/octet-stream", buffer: Buffer.from(contents) })));
}

function zip(files: Files): Buffer {
  /** Each is a value, and its size in bytes. */
  const numbers = (...fields: [number, number][]) =>
    Buffer.from(fields.flatMap(([value, size]) => Array.from({ length: size }, (_, byte) => (byte < 4 ? value >>> (8 * byte) : 0))));
  let [entries, directory] = [Buffer.alloc(0), Buffer.alloc(0)];
  for (const [path, contents] of Object.entries(files)) {
    const [name, packed] = [Buffer.from(path), deflateRawSync(contents)];
    const header = numbers([20, 4], [8, 2], [0x210000, 4], [crc32(contents), 4], [packed.length, 4], [contents.length, 4], [name.length, 4]);
    directory = Buffer.concat([directory, numbers([0x02014b50, 4], [20, 2]), header, numbers([0, 10], [entries.length, 4]), name]);
    entries = Buffer.concat([entries, numbers([0x04034b50, 4]), header, name, packed]);
  }
  const count = Object.keys(files).length;
  return Buffer.concat([entries, directory, numbers([0x06054b50, 8], [count, 2], [count, 2], [directory.length, 4], [entries.length, 6])]);
}

/** The desk, with markup wherever a diagram can hold text. */
function spiteful(): string {
  const diagram = JSON.parse(desk("diagram.json").toString());
  const attrs = { label: MARKUP, text: MARKUP, color: `url(${ELSEWHERE})`, key: "Tab" };
  diagram.parts.push(
    { type: "wokwi-text", id: "<i>", attrs, top: 1e300, left: {} },
    { type: "wokwi-pushbutton", id: "<b>", attrs },
    { type: "wokwi-led", id: "__proto__", attrs, rotate: "x" },
    { type: "img", id: "constructor", attrs: { src: ELSEWHERE, innerHTML: MARKUP } },
  );
  diagram.connections.push(["<b>:1.l", "constructor:<u>", attrs.color, [7, "*", "*", "h1e999"]]);
  return JSON.stringify({ ...diagram, author: MARKUP });
}

async function isOpen(player: Player, title: string): Promise<void> {
  await player.page.locator("#title", { hasText: title }).waitFor();
  await prints(player, "jumps so far 0");
}

export function projectFiles({ inBoth, inChromium }: Scenarios): void {
  inBoth("files and a zip open, outlast a reload, and Back leads to the console's game", DESKTOP, async (open) => {
    const player = await open("?console=mines");
    const position = await playALittle(player);
    await bring(player, { "diagram.json": inUtf16(desk("diagram.json")), "first.elf": desk("build/sketch.ino.elf") });
    await player.page.locator("#title", { hasText: "first" }).waitFor();
    await bring(player, { "second.zip": zip({ "a/diagram.json": desk("diagram.json"), "a/build/b.ino.hex": inUtf16(desk("build/sketch.ino.hex")) }) });
    await player.page.locator("#title", { hasText: "second" }).waitFor();
    await player.reload();
    assert.equal(await player.page.locator("#summary").textContent(), "b.hex, on an emulated ATmega328P.");
    for (const hasText of ["first", "Minesweeper"]) {
      await player.page.evaluate("history.back()");
      await player.page.locator("#title", { hasText }).waitFor();
    }
    await player.wait();
    assert.equal(await player.position(), position);
  });

  inChromium("a folder is chosen or dropped, and a new build goes onto the same circuit", DESKTOP, async (open) => {
    const player = await open("", []);
    const [chooser] = await Promise.all([player.page.waitForEvent("filechooser"), player.click("Open a folder")]);
    await chooser.setFiles(DESK);
    await isOpen(player, "desk");
    await player.click("Arcade");
    const session = await player.page.context().newCDPSession(player.page);
    const drop = async (path: string) => {
      const data = { items: [], files: [path], dragOperationsMask: 1 };
      for (const type of ["dragEnter", "dragOver", "drop"] as const) await session.send("Input.dispatchDragEvent", { type, x: 200, y: 200, data });
    };
    await drop(DESK);
    await isOpen(player, "desk");
    await player.type("j");
    await prints(player, "jump 0");
    await drop(join(DESK, "build/sketch.ino.hex"));
    await player.click("The same circuit");
    await prints(player, "jumps so far 1");
  });

  inChromium("a HEX file alone asks for its board, and is played on that", DESKTOP, async (open) => {
    const player = await open("", []);
    await bring(player, { "game.hex": readFileSync(join(ROOT, "target/firmware/mines.hex")) });
    await player.isTold("Which board is it for?");
    await player.page.locator("#notice button", { hasText: "Minesweeper" }).click();
    await player.page.locator("wokwi-ili9341").waitFor({ state: "attached" });
    await player.page.locator("#text", { hasText: "EASY" }).waitFor();
    await player.type("x");
    await player.page.locator("#text", { hasText: "NORMAL" }).waitFor();
    assert.equal(await player.page.locator("#objections li").count(), 0);
  });

  inChromium("a bad project gets the command line's message, and the game stays", DESKTOP, async (open) => {
    const player = await open("?console=mines");
    const position = await playALittle(player);
    for (const [files, message] of [
      [{ "diagram.json": '{"parts": [\n{"type": "wokwi-esp32-devkit-v1", "id": "<i>"}]}' }, 'line 2, column 1: <i>: "wokwi-esp32-devkit-v1" is another chip'],
      [{ "diagram.json": desk("diagram.json") }, "it has no firmware"],
      [{ "bomb.zip": zip({ "diagram.json": Buffer.alloc(50 << 20) }) }, "diagram.json: the file is larger than the limit of 1024 KiB"],
      [{ "<b>.zip": "no" }, "<b>.zip: it is damaged, or no zip"],
    ] as const) {
      await bring(player, files);
      await player.isTold(message);
      assert.equal(await player.position(), position);
    }
    for (const [path, message] of [[ELSEWHERE, "it is not on this site"], ["", "has no link"]] as const) {
      await player.go(`?project=${path}`);
      assert((await player.notice()).includes(message) && (await player.text()).includes("GRIDCADE"));
    }
  });

  inChromium("one file plays a project from the disk with no network, and its text stays text", DESKTOP, async (open) => {
    const player = await open("", []);
    await bring(player, { "diagram.json": spiteful(), "<!--<script>.hex": desk("build/sketch.ino.hex") });
    const play = async (each: Player) => {
      await isOpen(each, "<!--<script>");
      assert.equal(await each.page.locator(".note").textContent(), MARKUP);
      assert.equal(await each.page.locator("main img").count(), 0);
      await each.type("j");
      await prints(each, "jump 1", "jump 0");
    };
    await play(player);
    const folder = mkdtempSync(join(tmpdir(), "gridcade-"));
    try {
      writeFileSync(join(folder, "page.html"), await player.download("Download as one file", "script.html"));
      await player.page.close();
      await player.page.context().setOffline(true);
      await play(await open(pathToFileURL(join(folder, "page.html")).href, []));
    } finally {
      rmSync(folder, { recursive: true });
    }
  });
}
