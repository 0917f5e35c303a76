// Everything around the board that depends on the console, or on whose game it is.

import { hasStick } from "./board";
import { button, byId, html } from "./dom";
import { offerFlash } from "./flash/panel";
import { DIRECTIONS } from "./input/controls";
import { writeLink } from "./link";
import type { Profile } from "./protocol";

export function listConsoles(profiles: Profile[], follow: (profile: Profile) => void): void {
  const links = profiles.map((profile) => {
    const link = html("a", { href: writeLink({ profile }), "data-console": profile.name }, profile.title);
    link.addEventListener("click", (event) => {
      if (event.ctrlKey || event.metaKey || event.shiftKey) return;
      event.preventDefault();
      follow(profile);
    });
    return link;
  });
  byId("consoles").replaceChildren(...links);
}

export function describe(profile: Profile, powerCycleHolding: (name: string) => void): void {
  document.title = `${profile.title} · Gridcade`;
  for (const link of byId("consoles").querySelectorAll("a")) {
    link.setAttribute("aria-current", link.dataset.console === profile.name ? "page" : "false");
  }
  byId("title").textContent = profile.title;
  byId("summary").textContent = `${profile.summary}.`;
  byId("rules").replaceChildren(...profile.howToPlay.map((line) => html("li", {}, line)));
  const [first, second] = profile.clicks;
  byId("clicks").textContent = `A click or a tap on the display ${first}.${second && ` A right click or a long press ${second}.`}`;
  byId("swipes").hidden = !hasStick(profile);
  byId("saves").hidden = !profile.hasSaves;
  byId("puzzles").hidden = !profile.readsPacks;
  offerFlash(profile);
  byId<HTMLAnchorElement>("hex").href = `firmware/${profile.name}.hex`;
  byId<HTMLAnchorElement>("guide").href = `guides/${profile.name}.html`;
  const actions = profile.parts.filter((part) => part.kind === "button").filter(({ input }) => input >= DIRECTIONS.length);
  const choices = actions.map(({ name, input }) =>
    button(`holding ${name}${input === profile.selfTest ? ": self-test" : ""}`, () => powerCycleHolding(name)),
  );
  byId("held").replaceChildren(...choices);
}

/** Lets the player use only what works in this state. */
export function showState(state: "starting" | "own" | "shared" | "elsewhere"): void {
  document.body.dataset.state = state;
  byId("board").inert = state === "elsewhere";
  byId("board").setAttribute("aria-busy", String(state === "starting"));
  byId<HTMLFieldSetElement>("tools").disabled = state === "starting" || state === "elsewhere";
  for (const id of ["load", "puzzles"]) byId<HTMLButtonElement>(id).disabled = state !== "own";
}

export function focusBoard(mayScroll: boolean): void {
  byId("board").focus({ preventScroll: !mayScroll });
}
