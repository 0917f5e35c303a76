// The browsers, and a page that is worked only as a player would work it.

import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { type Browser, type BrowserContextOptions, chromium, firefox, type Locator, type Page } from "playwright-core";

function setting(name: string): string {
  const value = process.env[name];
  assert(value, `${name} is not set: run this through cargo xtask`);
  return value;
}

export const ADDRESS = setting("GRIDCADE_ADDRESS");
export const ROOT = setting("GRIDCADE_ROOT");
export const GRIDCADE = join(ROOT, "target/debug/gridcade");
export const CONSOLES = readdirSync(join(ROOT, "target/web/firmware")).flatMap(
  (file) => /^(?!pack-)(.+)\.hex$/.exec(file)?.[1] ?? [],
);
export const DESKTOP = { viewport: { width: 1366, height: 650 } };
export const PHONE = { viewport: { width: 320, height: 640 }, hasTouch: true, isMobile: true };

export type Shares = readonly [number, number];

export interface Point {
  x: number;
  y: number;
}

function findProgram(...names: string[]): string | undefined {
  const folders = setting("PATH").split(delimiter);
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
}

/** Playwright turns Chromium's background networking off by itself. */
export function launchChromium(): Promise<Browser> {
  const executablePath = findProgram("chromium", "chromium-browser", "google-chrome");
  return chromium.launch({ ...(executablePath ? { executablePath } : { channel: "chrome" }), args: ["--disable-gpu"] });
}

/** The system's own Firefox, over WebDriver BiDi. It can look no host up, so it reaches only our server. */
export function launchFirefox(): Promise<Browser> {
  const firefoxUserPrefs = {
    "network.dns.disabled": true,
    "network.proxy.type": 0,
    "network.captive-portal-service.enabled": false,
    "network.connectivity-service.enabled": false,
  };
  return firefox.launch({ channel: "moz-firefox", executablePath: findProgram("firefox-esr", "firefox"), firefoxUserPrefs });
}

/** Registers a test that has a browser profile to itself. */
export type Scenario = (name: string, options: BrowserContextOptions, act: (open: Open) => Promise<void>) => void;

export interface Scenarios {
  inBoth: Scenario;
  /** For downloads, swipes and the clipboard, which Playwright cannot work in a stock Firefox, and for slow tests that no browser could change. */
  inChromium: Scenario;
}

/** Makes animation frames happen only on demand, so that no test depends on the machine's speed. */
function holdFrames(): void {
  let [waiting, time] = [[] as FrameRequestCallback[], 0];
  const runFrames = (ms: number) => {
    for (const end = time + ms; time < end; ) {
      const due = waiting;
      [waiting, time] = [[], time + 50];
      for (const callback of due) callback(time);
    }
  };
  Object.assign(window, { runFrames, requestAnimationFrame: (callback: FrameRequestCallback) => waiting.push(callback) });
}

/** Makes the page's seeds the same in every run, so that no test depends on luck. A visit to a new address gets others. */
function loadDice(): void {
  let state = history.length;
  Math.random = () => (state = (state * 48_271) % 0x7fff_ffff) / 0x7fff_ffff;
}

/** A browser profile of its own. Any error in any of its pages, or request to elsewhere, fails it. */
export async function visit(browser: Browser, options: BrowserContextOptions, act: (open: Open) => Promise<void>) {
  const context = await browser.newContext(options);
  context.setDefaultTimeout(60_000);
  await context.addInitScript(loadDice);
  const errors: string[] = [];
  context.on("weberror", (error) => errors.push(String(error.error())));
  context.on("console", (message) => message.type() === "error" && errors.push(message.text()));
  context.on("request", (request) => request.url().replace(/^blob:/, "").startsWith(new URL(ADDRESS).origin) || /^(data|file|blob):/.test(request.url()) || errors.push(`fetched ${request.url()}`));
  try {
    await act(async (query, prepare = [holdFrames]) => {
      const page = await context.newPage();
      for (const script of prepare) await page.addInitScript(script);
      const player = new Player(page);
      await player.go(query);
      return player;
    });
    assert.deepEqual(errors, []);
  } finally {
    await context.close();
  }
}

/** Opens a tab. `prepare` runs in it before the page does; by default it holds the frames. */
export type Open = (query: string, prepare?: (() => void)[]) => Promise<Player>;

export function heldFramesAnd(script: () => void): (() => void)[] {
  return [holdFrames, script];
}

/** A link into the guides must name a page and an anchor that exist. */
export async function assertLeadsToHeading(link: Locator): Promise<void> {
  const [path, anchor] = ((await link.getAttribute("href")) ?? "").split("#");
  assert((await (await fetch(ADDRESS + path)).text()).includes(`id="${anchor}"`), anchor);
}

export class Player {
  constructor(readonly page: Page) {}

  async go(query: string): Promise<void> {
    await this.page.goto(new URL(query, ADDRESS).href);
    await this.wait(1000);
  }

  async reload(): Promise<void> {
    await this.page.reload();
    await this.wait();
  }

  /** Waits for a board to be on the bench. Then it lets virtual time pass, if the frames are held. */
  async wait(ms = 400): Promise<void> {
    await this.page.evaluate(async (ms) => {
      while (!document.querySelector('#board[aria-busy="false"]')) await new Promise((resolve) => setTimeout(resolve, 10));
      (window as { runFrames?(ms: number): void }).runFrames?.(ms);
    }, ms);
  }

  /** Taps the keys as fast as the browser takes them, and waits for the console to catch up. */
  async type(...keys: string[]): Promise<void> {
    for (const key of keys) await this.page.keyboard.press(key);
    await this.wait(400 + 80 * keys.length);
  }

  /** Does something over and over, until a condition holds. */
  async repeat(act: () => Promise<unknown>, isDone: () => Promise<boolean>): Promise<void> {
    for (let turns = 0; !(await isDone()); turns++) {
      assert(turns < 500, `it never came to ${isDone}:\n${await this.position()}`);
      await act();
    }
  }

  /** The middle of a button, link or knob. */
  async find(name: string): Promise<Point> {
    const named = this.page.locator(`[data-control="${name}"], #board [aria-label="${name}"], :is(a, button):text-is("${name}")`);
    return this.middle(named);
  }

  async middle(locator: Locator): Promise<Point> {
    return locator.evaluate((element) => {
      element.scrollIntoView({ block: "nearest" });
      const { x, y, width, height } = element.getBoundingClientRect();
      return { x: x + width / 2, y: y + height / 2 };
    });
  }

  async click(...names: string[]): Promise<void> {
    for (const name of names) {
      const { x, y } = await this.find(name);
      await this.page.mouse.click(x, y);
      await this.wait(80);
    }
    await this.wait();
  }

  /** Playwright has no finger for a stock Firefox, so there the mouse stands in. */
  private tap(x: number, y: number): Promise<void> {
    const hasFinger = this.page.context().browser()?.browserType() === chromium;
    return hasFinger ? this.page.touchscreen.tap(x, y) : this.page.mouse.click(x, y);
  }

  async touch(...names: string[]): Promise<void> {
    for (const name of names) {
      const { x, y } = await this.find(name);
      await this.tap(x, y);
    }
    await this.wait(400 + 80 * names.length);
  }

  /** Draws a finger across an element, from its middle. */
  async swipe(selector: string, right: number, down: number): Promise<void> {
    const { x, y } = await this.middle(this.page.locator(selector));
    const session = await this.page.context().newCDPSession(this.page);
    await session.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [{ x, y }] });
    await session.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: [{ x: x + right, y: y + down }] });
    await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    await this.wait();
  }

  /** The place at these shares of the display's width and height. */
  onDisplay([right, down]: Shares): Promise<Point> {
    return this.page.locator(".surface").evaluate(
      (element, shares) => {
        element.scrollIntoView({ block: "nearest" });
        const { x, y, width, height } = element.getBoundingClientRect();
        return { x: Math.round(x + shares.right * width), y: Math.round(y + shares.down * height) };
      },
      { right, down },
    );
  }

  async point(at: Shares, how: "left" | "right" | "tap" = "left"): Promise<void> {
    const { x, y } = await this.onDisplay(at);
    await (how === "tap" ? this.tap(x, y) : this.page.mouse.click(x, y, { button: how }));
    await this.wait(1000);
  }

  /** Gives the file's contents, and checks its name if that is given. */
  async download(button: string, name?: string): Promise<Buffer> {
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.click(button)]);
    if (name) assert.equal(download.suggestedFilename(), name);
    return readFileSync(await download.path());
  }

  async pick(button: string, name: string, buffer: Buffer): Promise<void> {
    // The system's dialog is kept shut: Playwright cannot close the one that Firefox opens.
    const picker = this.page.locator("#file");
    await picker.evaluate((input) => input.addEventListener("click", (event) => event.preventDefault(), { once: true }));
    await this.click(button);
    await picker.setInputFiles({ name, mimeType: "application/octet-stream", buffer });
  }

  /** Picks a file, and gives what the page says about it. */
  async load(name: string, buffer: Buffer, button = "Load EEPROM"): Promise<string> {
    await this.pick(button, name, buffer);
    await this.isTold(name);
    return this.notice();
  }

  async isTold(text: string): Promise<void> {
    await this.page.locator("#notice", { hasText: text }).waitFor();
    await this.wait(1000);
  }

  stored(key: string): Promise<string | null> {
    return this.page.evaluate((key) => localStorage.getItem(key), key);
  }

  /** All that the display shows, but for the digits of its text, which a clock changes. */
  async position(): Promise<string> {
    return [(await this.text()).replace(/\d/g, ""), await this.cells(), await this.cursor()].join("\n");
  }

  async notice(): Promise<string> {
    return (await this.page.locator("#notice").textContent()) ?? "";
  }

  /** What a screen reader finds of the display's text. */
  async text(): Promise<string> {
    return (await this.page.locator("#text p").allTextContents()).join("\n");
  }

  /** The board's cells in reading order, as a screen reader finds them. */
  cells(): Promise<string[]> {
    return this.page.locator("#grid td").allTextContents();
  }

  /** The place in `cells` of the cursor. */
  cursor(): Promise<number> {
    return this.page.locator("#grid td").evaluateAll((cells) => cells.findIndex((cell) => cell.ariaCurrent === "true"));
  }
}
