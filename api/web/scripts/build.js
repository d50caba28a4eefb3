// Bundles src into dist, which the Go binary embeds.
import { build } from "esbuild";
import { createHash } from "node:crypto";
import { copyFile, readdir, readFile, rm, writeFile } from "node:fs/promises";

const pages = ["passenger", "kiosk", "window", "gate", "operator", "docs"];
const target = ["chrome111", "firefox121", "safari16.4"];

await rm("dist/assets", { recursive: true, force: true });
const { metafile } = await build({
  entryPoints: { app: "src/styles/app.css", ...Object.fromEntries(pages.map((page) => [page, `src/${page}/main.tsx`])) },
  outdir: "dist/assets",
  bundle: true,
  splitting: true,
  minify: true,
  format: "esm",
  charset: "utf8",
  target,
  metafile: true,
});

const shell = await readFile("src/page.html", "utf8");
for (const page of pages) await writeFile(`dist/${page}.html`, shell.replaceAll("PAGE", page));
await copyFile("src/icon.svg", "dist/assets/icon.svg");

// The gate's service worker is told every file of its page. Their digest makes it a new worker whenever one of them changes.
const scripts = new Set(["dist/assets/gate.js"]);
for (const script of scripts) for (const { path } of metafile.outputs[script].imports) scripts.add(path);
const files = ["dist/gate.html", "dist/assets/app.css", "dist/assets/icon.svg", ...scripts];
const digest = createHash("sha256");
for (const file of files) digest.update(await readFile(file));
await build({
  entryPoints: { "gate-worker": "src/worker/gate.ts" },
  outdir: "dist/assets",
  bundle: true,
  minify: true,
  target,
  define: {
    FILES: JSON.stringify(files.map((file) => file.replace(/^dist|\.html$/g, ""))),
    VERSION: JSON.stringify(digest.digest("hex").slice(0, 16)),
  },
});

const libraries = new Set(Object.keys(metafile.inputs).flatMap((path) => path.match(/^node_modules\/(@[^/]+\/)?[^/]+/)?.[0] ?? []));
let licences = "These libraries are bundled into railpool's pages.\n";
for (const library of [...libraries].sort()) {
  const file = (await readdir(library)).find((name) => /^licen[cs]e/i.test(name));
  licences += `\n== ${library.replace("node_modules/", "")} ==\n\n${await readFile(`${library}/${file}`, "utf8")}`;
}
await writeFile("dist/assets/licenses.txt", licences);
