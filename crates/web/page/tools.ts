// The page's own buttons: sound, files and sharing.

import type { App } from "./app";
import { byId, html } from "./dom";
import { download, readPicked, readText } from "./files";
import { writeLink } from "./link";
import { notify, reason } from "./notice";
import { encodeGame, LARGEST_RECORDING_KIB } from "./share";
import { focusBoard } from "./sidebar";

/** The command line's limit for a puzzle file. An image takes far less. */
const LARGEST_IMPORT_KIB = 1024;

export function connectTools(app: App): void {
  const onClick = (id: string, act: () => unknown) => byId(id).addEventListener("click", act);
  const showMute = () => byId("mute").setAttribute("aria-pressed", String(app.sound.isMuted));
  showMute();
  onClick("mute", () => {
    app.sound.toggleMute();
    showMute();
  });
  const offerFile = (extension: string, contents: () => BlobPart) => {
    app.session?.rest();
    download(`${app.link.profile.name}.${extension}`, contents());
  };
  onClick("power", () => app.session?.controls.powerCycle());
  onClick("share", () => share(app));
  onClick("script", () => offerFile("txt", () => app.bench.script()));
  onClick("download", () => offerFile("bin", () => new Uint8Array(app.bench.eeprom())));
  onClick("replay", () => pick((file) => attempt(file.name, () => replay(app, file))));
  for (const id of ["load", "load-puzzles"]) {
    onClick(id, () => pick((file) => attempt(file.name, () => load(app, file.name, file))));
  }
  for (const button of document.querySelectorAll<HTMLElement>("[data-pack]")) {
    const [name, address] = [`the ${button.dataset.pack} pack`, `firmware/pack-${button.dataset.pack}.hex`];
    button.addEventListener("click", () => attempt(name, async () => load(app, name, await fetchFile(address))));
  }
  // A used control would keep the focus, and take Space and Enter away from the game.
  // The board's own keep it if the keyboard put it there.
  addEventListener("click", ({ detail, target }) => {
    if (!(target instanceof Element) || target.closest("dialog")) return;
    if (target.closest("#board") ? detail > 0 : target.closest("a, button")) focusBoard(detail === 0);
  });
}

function pick(use: (file: File) => unknown): void {
  const picker = byId<HTMLInputElement>("file");
  picker.value = "";
  picker.onchange = () => picker.files?.[0] && use(picker.files[0]);
  picker.click();
}

async function attempt(name: string, act: () => Promise<void>): Promise<void> {
  try {
    await act();
  } catch (error) {
    notify(`Could not load ${name}: ${reason(error)}. Nothing has changed.`);
  }
}

async function fetchFile(address: string): Promise<Blob> {
  const response = await fetch(address);
  if (!response.ok) throw new Error(`it could not be fetched (status ${response.status})`);
  return response.blob();
}

async function load(app: App, name: string, file: Blob): Promise<void> {
  const { session } = app;
  const picked = await readPicked(file, LARGEST_IMPORT_KIB);
  if (!session || session !== app.session) throw new Error("the board changed meanwhile");
  session.rest();
  const { eeprom, puzzles, damage } = app.bench.import(picked);
  const count = puzzles === null ? "" : ` (${puzzles} ${puzzles === 1 ? "puzzle" : "puzzles"})`;
  const warning = damage.length > 0 ? ` But ${damage.join(", and ")}.` : "";
  app.replaceSaves(`Loaded ${name}${count}, and restarted the board.${warning}`, eeprom);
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
