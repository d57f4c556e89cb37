#include "archive/snapshot_file.h"

#include "archive/packer.h"

#include <fcntl.h>
#include <lz4frame.h>
#include <memory>
#include <new>
#include <sys/stat.h>

namespace devs {
namespace {

/// With the version, a frame that LZ4's own tools skip.
constexpr std::string_view skippable_head("\x5d\x2a\x4d\x18\x10\0\0\0", 8), signature_words = "devsc snapshot";
constexpr std::size_t signature_size = skippable_head.size() + signature_words.size() + sizeof snapshot_version;

std::string signature_start() { return std::string(skippable_head).append(signature_words); }

std::string last_frame_contents(std::uint64_t frames_before) {
  Packer packer;
  return std::string(packer.map(1).text("frames").natural(frames_before).packed());
}

/// `fetch` gives at most so many of the next bytes, and `pass` is told how many were used.
template <class Fetch, class Pass>
std::string_view expand_into(std::string& room, Fetch fetch, Pass pass) {
  LZ4F_dctx* made = nullptr;
  if (LZ4F_isError(LZ4F_createDecompressionContext(&made, LZ4F_VERSION)) != 0)
    throw std::bad_alloc();
  const std::unique_ptr<LZ4F_dctx, decltype(&LZ4F_freeDecompressionContext)> state(made, LZ4F_freeDecompressionContext);
  constexpr std::size_t block = 64 << 10;
  std::size_t size = 0;
  for (std::size_t wanted = LZ4F_HEADER_SIZE_MIN; wanted != 0;) {
    const std::string_view input = fetch(std::min(wanted, 2 * block));
    require_sound(!input.empty(), "it is cut short");
    if (room.size() - size < block)
      room.resize((2 * size) + block);
    std::size_t taken = input.size(), given = room.size() - size;
    wanted = LZ4F_decompress(state.get(), room.data() + size, &given, input.data(), &taken, nullptr);
    require_sound(LZ4F_isError(wanted) == 0, "a part of it does not match its checksum");
    pass(taken);
    size += given;
  }
  return {room.data(), size};
}

} // namespace

std::string compress_frame(std::string_view contents) {
  const LZ4F_preferences_t preferences{
      .frameInfo = {.blockMode = LZ4F_blockIndependent, .contentChecksumFlag = LZ4F_contentChecksumEnabled}};
  std::string frame(LZ4F_compressFrameBound(contents.size(), &preferences), '\0');
  const std::size_t size =
      LZ4F_compressFrame(frame.data(), frame.size(), contents.data(), contents.size(), &preferences);
  if (LZ4F_isError(size) != 0)
    throw std::bad_alloc();
  frame.resize(size);
  return frame;
}

std::string expand_frame(std::string_view frame) {
  std::string room;
  return std::string(expand_into(
      room, [&](std::size_t most) { return frame.substr(0, most); },
      [&](std::size_t used) { frame.remove_prefix(used); }));
}

SnapshotWriter::SnapshotWriter(ByteSink sink) : sink_(std::move(sink)) {
  sink_(signature_start() + static_cast<char>(snapshot_version % 256) + static_cast<char>(snapshot_version / 256));
}

void SnapshotWriter::add(std::string_view frame) {
  sink_(frame);
  ++frames_;
}

void SnapshotWriter::finish() { sink_(compress_frame(last_frame_contents(frames_))); }

bool looks_like_snapshot(const std::string& path) {
  struct stat status{};
  if (stat(path.c_str(), &status) != 0 || !S_ISREG(status.st_mode))
    return false;
  const Descriptor file(open(path.c_str(), O_RDONLY | O_CLOEXEC));
  std::string start(signature_size, '\0');
  const ssize_t size = read(file.number(), start.data(), start.size());
  if (size <= 0)
    return size == 0 && !path.ends_with(".devs");
  // Either half will do. No text has the first, or the zeros before the second.
  const std::size_t head = std::min<std::size_t>(size, skippable_head.size());
  return start.starts_with(skippable_head.substr(0, head)) ||
         (start.substr(skippable_head.size()).starts_with(signature_words) && start.find('\0') < head);
}

SnapshotFile::SnapshotFile(const std::string& path)
    : name_("the snapshot " + cited(path)), descriptor_(open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK)) {
  if (!descriptor_.is_open())
    fail_to("read", name_);
  reading([&] { check(); });
}

SnapshotFile::SnapshotFile(std::string_view bytes, std::string name) : name_(std::move(name)), bytes_(bytes) {
  reading([&] { check(); });
}

std::string_view SnapshotFile::fetch(std::uint64_t offset, std::size_t most, std::string& room) const {
  if (!descriptor_.is_open())
    return bytes_.substr(offset, most);
  room.resize(std::max(room.size(), most));
  const ssize_t size = pread(descriptor_.number(), room.data(), most, static_cast<off_t>(offset));
  if (size < 0)
    fail_to("read", name_);
  return {room.data(), static_cast<std::size_t>(size)};
}

std::optional<std::string_view> SnapshotFile::read_frame(std::uint64_t& offset, std::string& room) const {
  std::string input;
  if (fetch(offset, 1, input).empty())
    return std::nullopt;
  return expand_into(
      room, [&](std::size_t most) { return fetch(offset, most, input); }, [&](std::size_t used) { offset += used; });
}

void SnapshotFile::check() {
  std::string room;
  const std::string_view start = fetch(0, signature_size, room);
  if (!signature_start().starts_with(start.substr(0, signature_size - sizeof snapshot_version)))
    throw BadInput(name_ + " does not begin as a snapshot does, so it is damaged or is another kind of file");
  require_sound(start.size() == signature_size, "it is cut short");
  const unsigned version =
      static_cast<unsigned char>(start[signature_size - 2]) + (256U * static_cast<unsigned char>(start.back()));
  if (version != snapshot_version)
    throw BadInput(name_ + " has format version " + std::to_string(version) +
                   ", so it is damaged or needs a later release of devsc");

  std::uint64_t offset = signature_size;
  for (std::uint64_t frames = 0;; ++frames) {
    pieces_end_ = offset;
    const std::optional<std::string_view> contents = read_frame(offset, room);
    require_sound(contents.has_value(), "it is cut short");
    if (frames < 2) {
      (frames == 0 ? sources_ : header_) = *contents;
      pieces_begin_ = offset;
    } else if (contents == last_frame_contents(frames)) {
      return require_sound(fetch(offset, 1, room).empty(), "something follows its end");
    }
  }
}

void SnapshotFile::for_each_frame(const std::function<void(std::string_view)>& visit) const {
  std::string room;
  for (std::uint64_t offset = pieces_begin_; offset < pieces_end_;) {
    const std::optional<std::string_view> contents = read_frame(offset, room);
    require_sound(contents.has_value(), "it is cut short");
    visit(*contents);
  }
}

} // namespace devs
