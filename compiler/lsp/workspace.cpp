#include "lsp/workspace.h"

#include "host/loader.h"
#include "lsp/uri.h"

#include <algorithm>
#include <fmt/core.h>
#include <utility>

namespace devsc::lsp {
namespace {

/// Passes over hidden folders, links to folders and whatever cannot be read.
void add_models(const host::Path& folder, bool recursive, std::set<host::Path>& found) {
  std::error_code ignored;
  for (const auto& entry : std::filesystem::directory_iterator(folder, ignored)) {
    const std::string name = entry.path().filename();
    if (name.ends_with(".devs") && entry.is_regular_file(ignored))
      found.insert(entry.path());
    else if (recursive && !name.starts_with('.') && entry.is_directory(ignored) && !entry.is_symlink(ignored))
      add_models(entry.path(), true, found);
  }
}

void check_document(Document& document, const Texts& texts) {
  try {
    document.snapshot = std::make_shared<const Snapshot>(document.path, texts);
    document.diagnostics = document.snapshot->diagnostics;
  } catch (const std::exception& bug) {
    document.snapshot.reset();
    fmt::print(stderr, "devsc: cannot check {}: {}\n", document.path.string(), bug.what());
  }
}

} // namespace

void Workspace::set(const std::string& uri, std::int64_t version, std::string text) {
  const host::Path path = path_of_uri(uri);
  documents_[uri] = {path, host::real_path(path), version, std::move(text)};
}

bool Workspace::is_fresh() const {
  return std::ranges::all_of(documents_, [](const auto& entry) { return entry.second.snapshot != nullptr; });
}

std::vector<SnapshotPtr> Workspace::refresh() {
  std::vector<SnapshotPtr> fresh;
  for (auto& [uri, document] : documents_)
    document.real_path = host::real_path(document.path); // a link may have changed
  Texts texts = buffers();
  for (auto& [uri, document] : documents_) {
    // The file may be open under another name too.
    std::string shared = std::exchange(texts[document.real_path], document.text);
    if (!document.snapshot || !document.snapshot->is_current(texts)) {
      check_document(document, texts);
      if (document.snapshot)
        fresh.push_back(document.snapshot);
    }
    texts[document.real_path] = std::move(shared);
  }
  return fresh;
}

bool Workspace::accept_review(const Snapshot& snapshot, source::Diagnostics diagnostics) {
  for (auto& [uri, document] : documents_) {
    if (document.snapshot.get() == &snapshot) {
      document.diagnostics = std::move(diagnostics);
      return true;
    }
  }
  return false;
}

Texts Workspace::buffers() const {
  Texts texts;
  for (const auto& [uri, document] : documents_)
    texts[document.real_path] = document.text;
  return texts;
}

std::string Workspace::uri_of(const Snapshot& snapshot, FileId file) const {
  const host::Path path = snapshot.sources.file(file).name();
  const std::string* open = nullptr;
  for (const auto& [uri, document] : documents_)
    if (document.real_path == snapshot.real_path(file) && (!open || document.path == path))
      open = &uri;
  return open ? *open : uri_of_path(path);
}

std::vector<SnapshotPtr> Workspace::snapshots_mentioning(std::initializer_list<std::string_view> words,
                                                         const Snapshot& origin) const {
  std::vector<SnapshotPtr> snapshots;
  for (const auto& [uri, document] : documents_)
    if (document.snapshot)
      snapshots.push_back(document.snapshot);
  std::set<host::Path> paths;
  add_models(host::Path(origin.file().name()).parent_path(), false, paths);
  for (const host::Path& folder : folders_)
    add_models(folder, true, paths);
  const Texts texts = buffers();
  for (const host::Path& path : paths) {
    try {
      if (texts.contains(host::real_path(path)))
        continue;
      const std::string text = host::read_source(path);
      if (std::ranges::any_of(words, [&](std::string_view word) { return text.find(word) != std::string::npos; }))
        snapshots.push_back(std::make_shared<const Snapshot>(path, texts));
    } catch (const host::Failure& failure) {
      fmt::print(stderr, "devsc: {}\n", failure.what());
    }
  }
  return snapshots;
}

} // namespace devsc::lsp
