// The address of a game: `?console=mines`, with `&seed=42` for a deal or `#game=CODE` for a position.

import { notify } from "./notice";
import type { Profile } from "./protocol";

export interface Link {
  profile: Profile;
  seed?: string;
  /** See `share.ts`. It is in the fragment, which no server is sent. */
  game?: string;
}

export function randomSeed(): string {
  return String(Math.floor(Math.random() * 1e9));
}

export function firstOf([profile]: Profile[]): Profile {
  if (!profile) throw new Error("the module lists no console");
  return profile;
}

/** What the address asks for. Anything wrong with it is reported and left out. */
export function readLink(profiles: Profile[]): Link {
  const query = new URLSearchParams(location.search);
  const [name, seed] = [query.get("console"), query.get("seed")];
  const named = profiles.find((profile) => profile.name === name?.toLowerCase());
  const profile = named ?? firstOf(profiles);
  const isSeed = seed !== null && /^\d{1,20}$/.test(seed) && BigInt(seed) < 2n ** 64n;
  if (name !== null && !named) {
    notify(`There is no console called “${name.slice(0, 40)}”, so this is ${profile.title}.`);
  } else if (seed !== null && !isSeed) {
    notify(`The seed “${seed.slice(0, 40)}” is not a whole number below 2⁶⁴, so it is left out.`);
  }
  const game = new URLSearchParams(location.hash.slice(1)).get("game") ?? undefined;
  return { profile, seed: isSeed ? seed : undefined, game };
}

export function writeLink({ profile, game }: Link): string {
  return `?${new URLSearchParams({ console: profile.name })}${game ? `#game=${game}` : ""}`;
}
