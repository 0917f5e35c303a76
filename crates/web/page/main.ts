import { App } from "./app";
import { notify, reason } from "./notice";
import { Bench } from "./protocol";
import { connectTools } from "./tools";

addEventListener("error", ({ message }) => notify(`Gridcade has failed, so please reload the page. ${message}`));

Bench.load()
  .then((bench) => {
    const app = new App(bench);
    connectTools(app);
    app.run();
  })
  .catch((error: unknown) => {
    const advice = location.protocol === "file:" ? " Browsers load WebAssembly only from a web server." : "";
    notify(`Gridcade could not start: ${reason(error)}.${advice}`);
  });
