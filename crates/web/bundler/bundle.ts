// Bundles the page into the folder that is named first. The emulator's module is named second.

import { createHash } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { build, type BuildOptions, type Plugin } from "esbuild";

const PAGE = "crates/web/page";
/** The packages whose code is in the page. */
const BUNDLED = ["@wokwi/elements", "lit", "pako"];
const [outdir = "", emulator = ""] = process.argv.slice(2);

/** `import text from "./file?text"` gives that file's own bundle, as a string. */
const asText: Plugin = {
  name: "text",
  setup(bundler) {
    bundler.onResolve({ filter: /\?text$/ }, ({ path, resolveDir }) => ({ path: join(resolveDir, path.replace("?text", "")), pluginData: "text" }));
    bundler.onLoad({ filter: /./ }, async ({ path, pluginData }) => (pluginData === "text" ? { contents: await bundled(path), loader: "text" } : undefined));
  },
};

const OPTIONS: BuildOptions = { bundle: true, minify: true, target: ["es2022", "safari16"], logLevel: "warning", legalComments: "none", plugins: [asText] };

async function bundled(entry: string): Promise<string> {
  const { outputFiles } = await build({ ...OPTIONS, entryPoints: [entry], format: "iife", write: false, outdir });
  return outputFiles[0]?.text ?? "";
}

/** Replaces what must be there. */
function fill(page: string, pattern: RegExp, text: string): string {
  if (!pattern.test(page)) throw new Error(`index.html has no ${pattern}`);
  return page.replace(pattern, () => text);
}

/** The page with everything in it but a project. It may run only its own script, and can reach no address. */
async function player(licences: string): Promise<string> {
  const [script, styles] = [await bundled(`${PAGE}/standalone.ts`), await bundled(`${PAGE}/main.css`)];
  const inline = script.replaceAll("<!--", "\\x3C!--");
  const digest = createHash("sha256").update(inline).digest("base64");
  const policy = `default-src 'none'; script-src 'sha256-${digest}' 'wasm-unsafe-eval'; style-src 'unsafe-inline'; img-src data:; worker-src blob:`;
  let page = readFileSync(`${PAGE}/index.html`, "utf8");
  page = page.replaceAll("icon.svg", `data:image/svg+xml;base64,${readFileSync(`${PAGE}/icon.svg`, "base64")}`);
  page = fill(page, /default-src [^"]*/, policy);
  page = fill(page, /<link rel="stylesheet"[^]*?<\/script>/, `<style>${styles}</style>`);
  page = fill(page, /<body[^>]*>/, '<body data-kind="project" class="standalone">');
  const blocks = [
    '<script type="application/json" id="project"><!--project--></script>',
    `<script type="text/plain" id="module">${readFileSync(emulator, "base64")}</script>`,
    `<script type="text/plain" id="licences">\n${licences}</script>`,
    `<script>${inline}</script>`,
  ];
  return fill(page, /<\/body>/, `${blocks.join("\n")}\n</body>`);
}

const entryPoints = ["main.ts", "main.css", "index.html", "icon.svg"].map((name) => `${PAGE}/${name}`);
await build({ ...OPTIONS, entryPoints, outdir, format: "esm", splitting: true, loader: { ".html": "copy", ".svg": "copy" } });
const notices = BUNDLED.map((name) => `${name}\n\n${readFileSync(`node_modules/${name}/LICENSE`, "utf8")}`);
const licences = [`Gridcade\n\n${readFileSync("LICENSE-MIT", "utf8")}`, ...notices].join("\n\n");
writeFileSync(join(outdir, "licences.txt"), licences);
writeFileSync(join(outdir, "player.html"), await player(licences));
