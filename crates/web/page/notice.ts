// The lines that tell the player what happened. Each kind has its own, so that none hides another.

import { button, byId, html } from "./dom";

type Kind = "board" | "undo" | "news";

/** Shows `message` with its own buttons, until the next of its kind. */
export function offer(kind: Kind, message: string, ...actions: HTMLElement[]): void {
  withdraw(kind);
  byId("notice").append(html("div", { "data-kind": kind }, html("span", {}, message), ...actions));
}

export function withdraw(...kinds: Kind[]): void {
  for (const kind of kinds) byId("notice").querySelector(`[data-kind="${kind}"]`)?.remove();
}

export function notify(message: string, ...extras: HTMLElement[]): void {
  offer("news", message, ...extras, button("Close", () => withdraw("news")));
}

export function reason(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
