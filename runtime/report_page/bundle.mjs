// Usage: node bundle.mjs FOLDER HEADER [LICENCES]. Joins a folder's page.html, style.css and main.ts, with all that this
// imports, into a C++ header. Where the page has `@@name@@` the simulator writes its data, between the constants
// `page_before_name` and the next. The licences of the libraries that are used go into the page, and into LICENCES.
import { buildSync } from "esbuild";
import { readFileSync, readdirSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";

const [folder, header, licenceFile] = process.argv.slice(2).map((path) => resolve(path));
const read = (...path) => readFileSync(join(folder, ...path), "utf8");

const { outputFiles, metafile } = buildSync({
  absWorkingDir: folder, entryPoints: ["main.ts"], bundle: true, minify: true, format: "iife", target: "es2022",
  write: false, metafile: true, preserveSymlinks: true,
});

// Packages that have the same licence, word for word, share one copy.
const users = new Map();
for (const [file, { bytesInOutput }] of Object.entries(Object.values(metafile.outputs)[0].inputs)) {
  const [library, name] = /^.*node_modules\/((?:@[^/]+\/)?[^/]+)/.exec(file) ?? [];
  if (!library || bytesInOutput === 0) continue;
  const licence = readdirSync(join(folder, library)).find((entry) => /^licen[cs]e/i.test(entry));
  if (!licence) throw new Error(`${name} has no licence file`);
  const text = read(library, licence).trim();
  users.set(text, (users.get(text) ?? new Set()).add(name));
}
const licences = [...users].map(([text, names]) => `${[...names].join(", ")}:\n\n${text}\n`).join("\n\n");
if (licenceFile) writeFileSync(licenceFile, licences);

const parts = {
  STYLE: read("style.css"),
  SCRIPT: outputFiles[0].text,
  LICENCES: licences.replaceAll("&", "&amp;").replaceAll("<", "&lt;"),
};
const constants = read("page.html").split(/@@(\w+)@@/).flatMap((piece, index, pieces) => {
  if (index % 2 === 1) return [];
  const name = index + 1 < pieces.length ? `before_${pieces[index + 1]}` : `after_${pieces[index - 1]}`;
  return `inline constexpr std::string_view page_${name} = R"page(${piece.replace(/@([A-Z]+)@/g, (_, part) => parts[part])})page";`;
});

writeFileSync(header, `#pragma once

#include <string_view>

namespace devs {

${constants.join("\n")}

} // namespace devs
`);
