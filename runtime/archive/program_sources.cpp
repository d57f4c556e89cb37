#include "archive/program_sources.h"

#include "archive/packer.h"
#include "archive/unpacker.h"

#include <algorithm>

namespace devs {

ProgramSources ProgramSources::unpack(std::string_view packed) {
  ProgramSources sources;
  Unpacker in(packed);
  if (!in.map(2).key("top").nil())
    sources.top = in.text();
  const std::size_t count = in.key("files").array();
  require_sound(count != 0, "it has no sources");
  while (sources.files.size() < count) {
    File& file = sources.files.emplace_back();
    file.name = in.array(3).text();
    file.text = in.text();
    for (std::size_t left = in.array(); left > 0; --left)
      file.imports.push_back({.target = std::string(in.array(3).text()),
                              .is_path = in.boolean(),
                              .file = static_cast<std::uint32_t>(in.below(count))});
  }
  return sources;
}

std::string ProgramSources::pack() const {
  Packer out;
  out.map(2).text("top");
  top ? out.text(*top) : out.nil();
  out.text("files").array(files.size());
  for (const File& file : files) {
    out.array(3).text(file.name).text(file.text).array(file.imports.size());
    for (const Import& import : file.imports)
      out.array(3).text(import.target).boolean(import.is_path).natural(import.file);
  }
  return std::string(out.packed());
}

bool ProgramSources::has_same_texts(const ProgramSources& other) const {
  return std::ranges::equal(files, other.files, {}, &File::text, &File::text);
}

} // namespace devs
