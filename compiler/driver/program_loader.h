#pragma once

#include "archive/program_sources.h"
#include "host/loader.h"

#include <optional>
#include <string>

namespace devsc::driver {

/// Brings a program into an empty SourceSet, from its files or from a snapshot, and notes what a snapshot of it must
/// hold.
class ProgramLoader {
public:
  static constexpr source::FileId main{};

  /// Throws host::Failure.
  ProgramLoader(source::SourceSet& sources, const std::string& path, const std::optional<std::string>& top);

  bool is_from_snapshot() const { return is_from_snapshot_; }
  const std::optional<std::string>& top() const { return program_.top; }
  /// Serves as a source::Loader, through `std::ref`.
  std::variant<source::FileId, source::LoadFailure> operator()(const source::ImportRequest& request);
  /// Once every import has been loaded.
  std::string packed() const { return program_.pack(); }

private:
  std::optional<source::FileId> find_in_snapshot(const source::ImportRequest& request) const;
  void note_new_files();

  source::SourceSet& sources_;
  host::FileLoader files_;
  bool is_from_snapshot_;
  devs::ProgramSources program_; ///< its files have the numbers of their ids
};

} // namespace devsc::driver
