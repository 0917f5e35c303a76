// Opens a project: the module finds its way among the files, and the page reads them and asks the player.

import { button } from "../dom";
import { emulatorCode } from "../emulator";
import { offer } from "../notice";
import type { Description, Progress } from "../types";
import { Remote } from "./remote";
import type { Source } from "./sources";

export interface Opened {
  remote: Remote;
  title: string;
  description: Description;
}

/** Throws what is wrong with it. Gives nothing if it is called off, by the player or `until`. */
export async function open(source: Source, until: AbortSignal): Promise<Opened | undefined> {
  let [remote, description]: [Remote?, Description?] = [];
  const done = new AbortController();
  until.addEventListener("abort", () => done.abort());
  const calledOff = ask(`Opening ${source.title.slice(0, 80)}…`, [], done.signal).then(() => undefined);
  try {
    const code = await Promise.race([calledOff, emulatorCode()]);
    if (code && !until.aborted) description = await Promise.race([calledOff, find((remote = new Remote(code)), source, done.signal)]);
  } finally {
    if (!description) remote?.stop();
    done.abort();
  }
  return remote && description && { remote, title: source.title, description };
}

async function find(remote: Remote, source: Source, until: AbortSignal): Promise<Description | undefined> {
  await remote.ask({ open: source.paths });
  for (const answers: string[] = []; ; ) {
    const progress: Progress = await remote.ask({ find: answers });
    if ("found" in progress) return progress.found;
    if ("refused" in progress) throw new Error(progress.refused);
    if ("needs" in progress) {
      const [path, most] = progress.needs;
      const file = await source.read(path, most);
      await remote.ask({ give: { path, isMissing: !file } }, file);
    } else {
      const answer = await ask(...progress.asks, until);
      if (answer === undefined) return undefined;
      answers.push(answer);
    }
  }
}

/** Gives the choice, or nothing if the question is cancelled or outlasts `until`. */
export function ask(question: string, choices: string[], until: AbortSignal): Promise<string | undefined> {
  return new Promise((resolve) => {
    const answer = (choice?: string) => {
      notice.remove();
      resolve(choice);
    };
    const notice = offer("question", question, ...[...choices, undefined].map((choice) => button(choice ?? "Cancel", () => answer(choice))));
    until.addEventListener("abort", () => answer());
    if (until.aborted) answer();
  });
}
