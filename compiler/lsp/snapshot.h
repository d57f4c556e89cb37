#pragma once

#include "check/check.h"
#include "host/files.h"
#include "host/loader.h"

#include <map>
#include <set>

/// The language server. Its features work on snapshots, and only server, client, requests and encode know of JSON.
namespace devsc::lsp {

using check::NameKind;
using check::NameUse;
using source::FileId;
using source::Span;

/// Texts that stand in for what is on disk, by real path.
using Texts = std::map<host::Path, std::string>;

/// A file that the checker asked for.
struct Reading {
  host::Path path;
  host::Path real_path;
  std::optional<FileId> file; ///< none if it could not be read
};

/// What the checker made of one file and its imports at one moment.
struct Snapshot {
  /// Throws host::Failure if the file itself cannot be read.
  Snapshot(const host::Path& path, const Texts& buffers);

  source::SourceSet sources;
  FileId main{};
  std::vector<host::Path> real_paths; ///< by FileId
  std::vector<Reading> readings;
  std::vector<NameUse> names;
  source::Diagnostics diagnostics;

  [[nodiscard]] const source::SourceFile& file() const { return sources.file(main); }
  [[nodiscard]] const host::Path& real_path(FileId id) const { return real_paths[static_cast<std::size_t>(id)]; }

  /// Whether every file that it asked for would read the same now. This compares texts, since not every editor says
  /// when a file changes, and a time stamp can stay as it was.
  [[nodiscard]] bool is_current(const Texts& buffers) const;

  /// The name of the main file that holds the offset or ends at it; null if there is none.
  [[nodiscard]] const NameUse* name_at(std::uint32_t offset) const;

  /// The diagnostics with the warnings of proofs and lints, which may take seconds. For a snapshot without errors.
  [[nodiscard]] source::Diagnostics reviewed() const;
};

/// The files of a snapshot, to be checked again. They get the same ids.
struct Rereading {
  Rereading(const Snapshot& snapshot, std::string main_text);
  Rereading(const Rereading&) = delete;
  Rereading& operator=(const Rereading&) = delete;

  source::SourceSet sources;
  host::FileLoader loader;
};

/// Whether it is the path or library that an `import` names.
inline bool is_import(const NameUse& name) { return name.definition.begin == name.definition.end; }

inline bool touches(Span span, std::uint32_t offset) { return span.begin <= offset && offset <= span.end; }

} // namespace devsc::lsp
