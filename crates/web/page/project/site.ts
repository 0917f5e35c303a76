// Projects on the site. This and all that it imports is fetched only when one is opened.

import { download, fetchFile } from "../files";
import { attempt, notify, withdraw } from "../notice";
import { onClick, type Stage } from "../workbench";
import { ask, open } from "./opening";
import { type Brought, fromPacked, fromPlayer, fromSite, type Packed, type Source, titleOf } from "./sources";
import { ProjectStage } from "./stage";

/** Where the project goes in `player.html`. */
const SLOT = "<!--project-->";
const SAME_CIRCUIT = "The same circuit";

let latest: ProjectStage | undefined;

onClick("one-file", () =>
  attempt("player.html", async () => {
    if (!latest) return;
    const [{ name, packed }, page] = [latest, new TextDecoder().decode(await fetchFile("player.html"))];
    download(`${name}.html`, page.replace(SLOT, () => JSON.stringify(packed).replaceAll("<", "\\u003c")));
  }),
);

/** Opens what the player has brought, or the folder with this path. An empty path is what was brought earlier. */
export async function openProject(from: Brought | string, current: Stage | undefined, until: AbortSignal): Promise<ProjectStage | undefined> {
  let stage: ProjectStage | undefined;
  withdraw("news");
  await attempt((typeof from === "string" ? from : titleOf(from)).slice(0, 80) || "the project", async () => {
    const source = typeof from === "string" ? atAddress(from) : await withCircuit(await fromPlayer(from), current, until);
    const opened = source && (await open(source, until));
    if (!opened) return;
    stage = latest = new ProjectStage(opened, innerWidth < 700);
    if (typeof from === "string") return;
    // So that a reload and Back find it.
    history.pushState(stage.packed, "", "?project=");
  });
  return stage;
}

function atAddress(path: string): Source | undefined {
  if (path !== "") return fromSite(path);
  if (history.state) return fromPacked(history.state as Packed);
  notify("A project that was dropped on the page has no link. Ask for it as one file, or drop it here again.");
  return undefined;
}

/** A new build may be meant for the circuit that is open. */
async function withCircuit(source: Source, current: Stage | undefined, until: AbortSignal): Promise<Source | undefined> {
  if (!(current instanceof ProjectStage) || !source.paths?.every((path) => /\.(hex|elf)$/i.test(path))) return source;
  const { title, diagram } = current.packed;
  const answer = await ask(`Is this firmware for the circuit of ${title}?`, [SAME_CIRCUIT, "Another board"], until);
  if (answer !== SAME_CIRCUIT) return answer === undefined ? undefined : source;
  const read: Source["read"] = (path, most) => (path === "diagram.json" ? new Blob([diagram]).arrayBuffer() : source.read(path, most));
  return { title, paths: [...source.paths, "diagram.json"], read };
}
