#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace devs {

/// All that a program was compiled from. Each simulator holds this, and puts it in its snapshots.
struct ProgramSources {
  struct Import {
    std::string target; ///< as written
    bool is_path = false;
    std::uint32_t file = 0;
  };

  struct File {
    std::string name, text;
    std::vector<Import> imports;
  };

  /// Throws Damage.
  static ProgramSources unpack(std::string_view packed);
  std::string pack() const;
  /// Wherever the files lay.
  bool has_same_texts(const ProgramSources& other) const;

  std::optional<std::string> top; ///< as `--top` gave it
  std::vector<File> files;        ///< the main one first
};

} // namespace devs
