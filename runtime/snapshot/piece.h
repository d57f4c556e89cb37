#pragma once

// A *piece* is what one simulation adds to a snapshot: a sequence of *entries*, in frames of its own. Pieces need
// nothing of each other, so they can be written one after another. docs/snapshot-format.md describes each entry.

#include "archive/packer.h"
#include "archive/snapshot_file.h"

#include <cstdint>
#include <functional>

namespace devs {

/// These numbers are in users' files.
enum class Entry : std::uint8_t {
  Piece = 0,
  Shared = 1,
  Model = 2,
  Family = 3,
  Member = 4,
  Component = 5,
  Watch = 6,
  Letter = 7,
  Row = 8,
  Series = 9,
  Clock = 10,
  Input = 11,
  Result = 12,
};

class PieceWriter {
public:
  explicit PieceWriter(ByteSink frames);

  /// An entry with so many items, which `write` packs. It may add other entries meanwhile, and those come first.
  template <class Write>
  void add(Entry kind, std::size_t items, Write write) {
    Packer inner;
    Packer& out = depth_++ == 0 ? entry_ : inner;
    out.clear();
    write(out.array(1 + items).natural(static_cast<std::uint8_t>(kind)));
    --depth_;
    add_packed(out.packed());
  }
  void add_packed(std::string_view entry);
  void finish();

private:
  ByteSink frames_;
  Packer frame_, entry_;
  unsigned depth_ = 0;
};

/// An entry as it is read. Its items follow in `in`.
struct EntryHead {
  Entry kind;
  std::size_t items;
  std::string_view start; ///< from where the entry begins

  void require_items(std::size_t count) const { require_sound(items == count, "an entry has the wrong size"); }
  /// All of it, as it is packed.
  std::string_view whole() const { return Unpacker(start).skip(); }
};

/// `read` takes all the items of an entry and gives true, or gives false to have it skipped. Throws BadInput.
void for_each_entry(const SnapshotFile& file, const std::function<bool(const EntryHead&, Unpacker& in)>& read);

} // namespace devs
