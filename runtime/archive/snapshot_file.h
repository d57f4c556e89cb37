#pragma once

// The outside of a snapshot: a signature, and LZ4 frames with checksums. docs/snapshot-format.md describes it.

#include "archive/unpacker.h"
#include "base/descriptor.h"

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

namespace devs {

inline constexpr std::uint16_t snapshot_version = 1;

std::string compress_frame(std::string_view contents);
/// Throws Damage.
std::string expand_frame(std::string_view frame);

/// Takes one frame at a time, or any other bytes.
using ByteSink = std::function<void(std::string_view)>;

/// Puts frames together as a snapshot: that of the sources, that of the header, and then those of the pieces.
class SnapshotWriter {
public:
  explicit SnapshotWriter(ByteSink sink);

  void add(std::string_view frame);
  void finish();

private:
  ByteSink sink_;
  std::uint64_t frames_ = 0;
};

/// Whether the file is meant to be a snapshot, though it may be cut short or damaged.
bool looks_like_snapshot(const std::string& path);

/// A snapshot that is whole, as far as checksums tell. Any number of threads may read it at once.
class SnapshotFile {
public:
  /// These throw BadInput.
  explicit SnapshotFile(const std::string& path);
  /// The bytes must outlive it.
  SnapshotFile(std::string_view bytes, std::string name);

  const std::string& name() const { return name_; }
  std::string_view sources() const { return sources_; }
  std::string_view header() const { return header_; }
  /// Gives the contents of each frame of the pieces, of which only one is in memory at a time.
  void for_each_frame(const std::function<void(std::string_view)>& visit) const;

  /// Calls `read`, and names the snapshot in any Damage that this throws.
  template <class Read>
  auto reading(Read read) const {
    try {
      return read();
    } catch (const Damage& damage) {
      throw BadInput(name_ + " is damaged: " + damage.what());
    }
  }

private:
  void check();
  std::string_view fetch(std::uint64_t offset, std::size_t most, std::string& room) const;
  /// Reads the frame at `offset` into `room`, and moves past it. Nothing at the end of the file.
  std::optional<std::string_view> read_frame(std::uint64_t& offset, std::string& room) const;

  std::string name_;
  Descriptor descriptor_{-1};
  std::string_view bytes_;
  std::string sources_, header_;
  std::uint64_t pieces_begin_ = 0, pieces_end_ = 0;
};

} // namespace devs
