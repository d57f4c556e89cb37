// Usage: node bundle.mjs HEADER. Joins this folder and the libraries that it uses into one page, as a C++ header, and
// writes those libraries' licences into the page and beside the header.
import { buildSync } from "esbuild";
import { readFileSync, readdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

const here = dirname(fileURLToPath(import.meta.url));
const read = (...path) => readFileSync(join(here, ...path), "utf8");
const header = process.argv[2];

const { outputFiles, metafile } = buildSync({
  absWorkingDir: here, entryPoints: ["main.ts"], bundle: true, minify: true, format: "esm", target: "es2022",
  write: false, metafile: true, preserveSymlinks: true,
});

// Packages that have the same licence, word for word, share one copy.
const users = new Map();
for (const [file, { bytesInOutput }] of Object.entries(Object.values(metafile.outputs)[0].inputs)) {
  const [folder, name] = /^.*node_modules\/((?:@[^/]+\/)?[^/]+)/.exec(file) ?? [];
  if (!folder || bytesInOutput === 0) continue;
  const licence = readdirSync(join(here, folder)).find((entry) => /^licen[cs]e/i.test(entry));
  if (!licence) throw new Error(`${name} has no licence file`);
  const text = read(folder, licence).trim();
  users.set(text, (users.get(text) ?? new Set()).add(name));
}
const licences = [...users].map(([text, names]) => `${[...names].join(", ")}:\n\n${text}\n`).join("\n\n");

const parts = {
  STYLE: read("style.css"),
  SCRIPT: outputFiles[0].text,
  LICENCES: licences.replaceAll("&", "&amp;").replaceAll("<", "&lt;"),
};
const [before, after] = read("page.html").split("@STUDY@")
  .map((half) => half.replace(/@([A-Z]+)@/g, (_, name) => parts[name]));

writeFileSync(join(dirname(header), "report-licences.txt"), licences);
writeFileSync(header, `#pragma once

#include <string_view>

namespace devs {

inline constexpr std::string_view page_before_study = R"page(${before})page";
inline constexpr std::string_view page_after_study = R"page(${after})page";

} // namespace devs
`);
