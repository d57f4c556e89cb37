#include "driver/program_loader.h"

#include "archive/snapshot_file.h"

namespace devsc::driver {

ProgramLoader::ProgramLoader(source::SourceSet& sources, const std::string& path, const std::optional<std::string>& top)
    : sources_(sources), files_(sources), is_from_snapshot_(devs::looks_like_snapshot(path)), program_{.top = top} {
  if (!is_from_snapshot_) {
    files_.load(path);
    note_new_files();
    return;
  }
  if (top)
    throw host::Failure("--top cannot be used with a snapshot, which says what its top model is");
  try {
    const devs::SnapshotFile snapshot(path);
    program_ = snapshot.reading([&] { return devs::ProgramSources::unpack(snapshot.sources()); });
  } catch (const devs::BadInput& refusal) {
    throw host::Failure(refusal.what());
  }
  for (const devs::ProgramSources::File& file : program_.files)
    sources.add(file.name, file.text);
}

void ProgramLoader::note_new_files() {
  while (program_.files.size() < sources_.size()) {
    const source::SourceFile& file = sources_.file(static_cast<source::FileId>(program_.files.size()));
    program_.files.push_back({.name = file.name(), .text = std::string(file.text())});
  }
}

/// A module of the library is the same whoever imports it.
std::optional<source::FileId> ProgramLoader::find_in_snapshot(const source::ImportRequest& request) const {
  for (std::size_t importer = 0; importer < program_.files.size(); ++importer)
    for (const auto& [target, is_path, file] : program_.files[importer].imports)
      if (target == request.target && is_path == request.is_path &&
          (!is_path || static_cast<source::FileId>(importer) == request.importer))
        return source::FileId{file};
  return std::nullopt;
}

std::variant<source::FileId, source::LoadFailure> ProgramLoader::operator()(const source::ImportRequest& request) {
  if (is_from_snapshot_) {
    if (const std::optional<source::FileId> file = find_in_snapshot(request))
      return *file;
    return source::LoadFailure{"the snapshot does not hold it", "the snapshot is damaged"};
  }
  auto loaded = files_(request);
  note_new_files();
  if (const auto* file = std::get_if<source::FileId>(&loaded))
    program_.files[static_cast<std::size_t>(request.importer)].imports.push_back(
        {.target = request.target, .is_path = request.is_path, .file = static_cast<std::uint32_t>(*file)});
  return loaded;
}

} // namespace devsc::driver
