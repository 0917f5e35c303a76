// The site: a console, or the project that the address names or the player brings.

import { App } from "./app";
import { byId } from "./dom";
import { fetchFile, pick } from "./files";
import { Module } from "./module";
import { notify, reason, withdraw } from "./notice";
import type { Brought } from "./project/sources";
import { Bench } from "./protocol";
import { listConsoles } from "./sidebar";
import { connectTools } from "./tools";
import { onClick, runWorkbench, type Stage } from "./workbench";

let stage: Stage | undefined;
/** Aborted when something else is asked for. */
let opening = new AbortController();

/** What is on the bench stays there until the project is ready. Gives whether it came to that. */
async function openProject(from: Brought | string): Promise<boolean> {
  opening.abort();
  const { signal } = (opening = new AbortController());
  const code = await import("./project/site").catch(() => void notify("The page could not fetch its part for projects."));
  const project = await code?.openProject(from, stage, signal);
  if (project) {
    stage?.close();
    (stage = project).open();
  }
  return project !== undefined || signal.aborted;
}

async function followAddress(app: App): Promise<void> {
  opening.abort();
  stage?.close();
  stage = undefined;
  const path = new URLSearchParams(location.search).get("project");
  if (path === null || !(await openProject(path))) (stage = app).followAddress();
}

function listenForProjects(): void {
  for (const id of ["folder", "files"]) onClick(`open-${id}`, () => pick(id, (_, all) => openProject(all)));
  const hasFiles = (event: DragEvent) => event.dataTransfer?.types.includes("Files") ?? false;
  addEventListener("dragover", (event) => hasFiles(event) && event.preventDefault());
  addEventListener("drop", (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    const items = [...(event.dataTransfer?.items ?? [])];
    void openProject(items.flatMap((item): Brought => [item.webkitGetAsEntry() ?? item.getAsFile()].filter((it) => it !== null)));
  });
}

async function start(): Promise<void> {
  runWorkbench(() => stage);
  const app: App = new App(new Bench(await Module.of(await fetchFile("gridcade.wasm"))), () => stage === app, go);
  function go(address: string): void {
    history[address === location.search + location.hash ? "replaceState" : "pushState"](null, "", address);
    void followAddress(app);
  }
  listConsoles(app.profiles, (profile) => app.go({ profile }));
  connectTools(app);
  listenForProjects();
  addEventListener("popstate", () => {
    withdraw("news");
    void followAddress(app);
  });
  addEventListener("pagehide", () => stage?.close());
  addEventListener("pageshow", ({ persisted }) => persisted && void followAddress(app));
  await followAddress(app);
}

start().catch((error: unknown) => {
  const advice = location.protocol === "file:" ? " Browsers load WebAssembly only from a web server." : "";
  byId("title").textContent = "Not started";
  notify(`Gridcade could not start: ${reason(error)}.${advice}`);
});
