// The lines that tell the player what happened. Each kind has its own, so that none hides another.

import { button, byId, html } from "./dom";

type Kind = "board" | "undo" | "advice" | "question" | "news";

/** Shows `message` with its own buttons, until the next of its kind. */
export function offer(kind: Kind, message: string, ...actions: HTMLElement[]): HTMLElement {
  withdraw(kind);
  const notice = html("div", { "data-kind": kind }, html("span", {}, message), ...actions);
  byId("notice").append(notice);
  // These answer a button that may be far down a phone's page.
  if (kind === "news" || kind === "question") notice.scrollIntoView({ block: "nearest" });
  return notice;
}

export function withdraw(...kinds: Kind[]): void {
  for (const kind of kinds) byId("notice").querySelector(`[data-kind="${kind}"]`)?.remove();
}

export function notify(message: string, ...extras: HTMLElement[]): HTMLElement {
  return offer("news", message, ...extras, button("Close", () => withdraw("news")));
}

/** Says why, if loading the file of this name fails. */
export async function attempt(name: string, load: () => Promise<void>): Promise<void> {
  try {
    await load();
  } catch (error) {
    notify(`Could not load ${name}: ${reason(error)}. Nothing has changed.`);
  }
}

export function reason(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
