#include "lsp/snapshot.h"

#include "host/layout.h"
#include "review/review.h"
#include "source/unicode.h"

#include <algorithm>

namespace devsc::lsp {
namespace {

/// The file's buffer, or else the file as an editor would show it, which is without a byte-order mark.
std::string text_of(const Reading& reading, const Texts& buffers) {
  if (const auto buffer = buffers.find(reading.real_path); buffer != buffers.end())
    return buffer->second;
  std::string text = host::read_source(reading.path);
  if (text.starts_with(source::byte_order_mark))
    text.erase(0, source::byte_order_mark.size());
  return text;
}

} // namespace

Snapshot::Snapshot(const host::Path& path, const Texts& buffers) {
  host::FileLoader loader(sources, [&](const host::Path& each) {
    Reading& reading = readings.emplace_back(Reading{each, host::real_path(each)});
    std::string text = text_of(reading, buffers);
    reading.file = static_cast<FileId>(real_paths.size());
    real_paths.push_back(reading.real_path);
    return text;
  });
  main = loader.load(path);
  const auto record = [&](const NameUse& name) { names.push_back(name); };
  source::Diagnostics found;
  check::check(sources, main, {.loader = std::ref(loader), .recorder = record, .survey = true}, found);
  diagnostics = review::settle_warnings(found, sources, false);
}

bool Snapshot::is_current(const Texts& buffers) const {
  return std::ranges::all_of(readings, [&](const Reading& reading) {
    std::error_code missing;
    // To open a pipe would be to wait for ever.
    if (host::real_path(reading.path) != reading.real_path || std::filesystem::is_other(reading.path, missing))
      return false;
    try {
      const std::string text = text_of(reading, buffers);
      return reading.file && sources.file(*reading.file).text() == text;
    } catch (const host::Failure&) {
      return !reading.file;
    }
  });
}

const NameUse* Snapshot::name_at(std::uint32_t offset) const {
  // Of several records for one name, the last shows a generic declaration as it is written.
  const auto found = std::find_if(names.rbegin(), names.rend(), [&](const NameUse& name) {
    return name.use.file == main && touches(name.use, offset);
  });
  return found == names.rend() ? nullptr : &*found;
}

source::Diagnostics Snapshot::reviewed() const {
  // A surveyed program cannot be proved, so the same texts are checked again.
  Rereading same(*this, std::string(file().text()));
  source::Diagnostics found;
  const ir::Program plain = check::check(same.sources, main, {.loader = std::ref(same.loader)}, found);
  if (found.has_errors())
    return diagnostics;
  review::review(plain, same.sources, main, {}, found);
  source::Diagnostics shown;
  const auto is_unread = [&](const source::Label& label) {
    return static_cast<std::size_t>(label.span.file) >= real_paths.size();
  };
  for (source::Diagnostic each : review::settle_warnings(found, same.sources, false).sorted()) {
    std::erase_if(each.secondary, is_unread);
    if (!is_unread(each.primary))
      shown.add(std::move(each));
  }
  return shown;
}

Rereading::Rereading(const Snapshot& snapshot, std::string main_text)
    : loader(sources, [&snapshot, main_text = std::move(main_text)](const host::Path& path) {
        const std::optional<FileId> id = snapshot.sources.find(path.native());
        // A survey stops before lowering, so the snapshot lacks the library's scheduler of processes.
        if (!id && path.native().starts_with(host::standard_library_folder().native()))
          return host::read_source(path);
        if (!id)
          throw host::Failure("it has moved");
        return id == snapshot.main ? main_text : std::string(snapshot.sources.file(*id).text());
      }) {
  loader.load(snapshot.file().name());
}

} // namespace devsc::lsp
