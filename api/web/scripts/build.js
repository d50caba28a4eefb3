// Bundles src into dist, which the Go binary embeds.
import { build } from "esbuild";
import { copyFile, readdir, readFile, rm, writeFile } from "node:fs/promises";

const pages = ["passenger", "kiosk", "window", "operator", "docs"];

await rm("dist/assets", { recursive: true, force: true });
const { metafile } = await build({
  entryPoints: { app: "src/styles/app.css", ...Object.fromEntries(pages.map((page) => [page, `src/${page}/main.tsx`])) },
  outdir: "dist/assets",
  bundle: true,
  splitting: true,
  minify: true,
  format: "esm",
  charset: "utf8",
  target: ["chrome111", "firefox121", "safari16.4"],
  metafile: true,
});

const shell = await readFile("src/page.html", "utf8");
for (const page of pages) await writeFile(`dist/${page}.html`, shell.replaceAll("PAGE", page));
await copyFile("src/icon.svg", "dist/assets/icon.svg");

const libraries = new Set(Object.keys(metafile.inputs).flatMap((path) => path.match(/^node_modules\/(@[^/]+\/)?[^/]+/)?.[0] ?? []));
let licences = "These libraries are bundled into railpool's pages.\n";
for (const library of [...libraries].sort()) {
  const file = (await readdir(library)).find((name) => /^licen[cs]e/i.test(name));
  licences += `\n== ${library.replace("node_modules/", "")} ==\n\n${await readFile(`${library}/${file}`, "utf8")}`;
}
await writeFile("dist/assets/licenses.txt", licences);
