// A page that carries one project and the emulator, and so needs no server.

import { byId } from "./dom";
import { provideEmulator } from "./emulator";
import { notify, reason } from "./notice";
import { open } from "./project/opening";
import { fromPacked, type Packed } from "./project/sources";
import { ProjectStage } from "./project/stage";
import { runWorkbench } from "./workbench";

async function start(): Promise<void> {
  const [code, packed] = [atob(byId("module").textContent), JSON.parse(byId("project").textContent) as Packed];
  provideEmulator(Uint8Array.from(code, (letter) => letter.charCodeAt(0)).buffer);
  const opened = await open(fromPacked(packed), new AbortController().signal);
  const stage = opened && new ProjectStage(opened, packed.isCloseUp || innerWidth < 700);
  runWorkbench(() => stage);
  stage?.open();
}

start().catch((error: unknown) => notify(`The project could not start: ${reason(error)}.`));
