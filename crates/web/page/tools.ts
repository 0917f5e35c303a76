// The buttons that only a console has: sharing, puzzle packs and the choice of engine.

import type { App } from "./app";
import { html } from "./dom";
import { fetchFile, pick, readText } from "./files";
import { writeLink } from "./link";
import { attempt, notify, reason } from "./notice";
import { encodeGame, LARGEST_RECORDING_KIB } from "./share";
import { onClick } from "./workbench";

export function connectTools(app: App): void {
  onClick("power", () => app.controls?.powerCycle());
  onClick("share", () => share(app));
  onClick("engine", () => app.switchEngine());
  onClick("replay", () => pick("file", (file) => attempt(file.name, () => replay(app, file))));
  for (const button of document.querySelectorAll<HTMLElement>("[data-pack]")) {
    const [name, address] = [`the ${button.dataset.pack} pack`, `firmware/pack-${button.dataset.pack}.hex`];
    const load = async () => app.loadEeprom(name, new Blob([await fetchFile(address)]));
    button.addEventListener("click", () => attempt(name, load));
  }
}

/** A recording opens as its link would, so that it too leaves the player's game alone. */
async function replay(app: App, file: File): Promise<void> {
  const script = await readText(file, LARGEST_RECORDING_KIB);
  const name = app.bench.vet(app.link.profile.name, script);
  const profile = app.profiles.find((each) => each.name === name) ?? app.link.profile;
  app.go({ profile, game: await encodeGame(script) });
}

async function share(app: App): Promise<void> {
  app.session?.rest();
  app.bench.forgetPastGames();
  app.session?.rest();
  const [{ profile }, script] = [app.link, app.bench.script()];
  try {
    app.bench.vet(profile.name, script);
    const { href } = new URL(writeLink({ profile, game: await encodeGame(script) }), location.href);
    await copy(href);
  } catch (error) {
    notify(`This game cannot be shared: ${reason(error)}. Power-cycle starts a new recording.`);
  }
}

/** The link is shown too, since a browser may refuse the clipboard. */
async function copy(href: string): Promise<void> {
  const field = html("input", { readonly: "", value: href, "aria-label": "Link to this game" });
  try {
    await navigator.clipboard.writeText(href);
    notify("Copied a link to this very position.", field);
  } catch {
    notify("Copy this link to share this very position.", field);
    field.focus();
    field.select();
  }
}
