#include "snapshot/piece.h"

namespace devs {

PieceWriter::PieceWriter(ByteSink frames) : frames_(std::move(frames)) {
  add(Entry::Piece, 0, [](Packer& /*out*/) {});
}

void PieceWriter::add_packed(std::string_view entry) {
  constexpr std::size_t frame_size = 256 << 10;
  if (frame_.raw(entry).packed().size() >= frame_size)
    finish();
}

void PieceWriter::finish() {
  if (!frame_.packed().empty())
    frames_(compress_frame(frame_.packed()));
  frame_.clear();
}

void for_each_entry(const SnapshotFile& file, const std::function<bool(const EntryHead&, Unpacker& in)>& read) {
  const auto read_frame = [&](std::string_view frame) {
    for (Unpacker in(frame); !in.rest().empty();) {
      const std::string_view start = in.rest();
      const std::size_t size = in.array();
      require_sound(size != 0, "an entry is empty");
      const auto kind = static_cast<Entry>(in.below(static_cast<std::uint64_t>(Entry::Result) + 1));
      if (!read({.kind = kind, .items = size - 1, .start = start}, in))
        (in = Unpacker(start)).skip();
    }
  };
  file.reading([&] { file.for_each_frame(read_frame); });
}

} // namespace devs
