#pragma once

#include "lsp/snapshot.h"

#include <memory>

namespace devsc::lsp {

using SnapshotPtr = std::shared_ptr<const Snapshot>;

/// A file that is open in the editor.
struct Document {
  host::Path path;
  host::Path real_path;
  std::int64_t version = 0;
  std::string text;
  SnapshotPtr snapshot;            ///< null from a change to it until the next `refresh`
  source::Diagnostics diagnostics; ///< the snapshot's, and later those of its review
};

/// The editor's buffers, over the files on disk.
class Workspace {
public:
  void add_folder(const host::Path& folder) { folders_.insert(folder); }
  void remove_folder(const host::Path& folder) { folders_.erase(folder); }

  /// Opens the document or replaces its text.
  void set(const std::string& uri, std::int64_t version, std::string text);
  void close(const std::string& uri) { documents_.erase(uri); }

  /// Whether every document has a snapshot.
  [[nodiscard]] bool is_fresh() const;
  /// Checks each document whose text or imports have changed, in the editor or on disk, and gives the new snapshots.
  std::vector<SnapshotPtr> refresh();
  /// False if the snapshot is no longer that of a document.
  bool accept_review(const Snapshot& snapshot, source::Diagnostics diagnostics);

  /// By URI.
  [[nodiscard]] const std::map<std::string, Document>& documents() const { return documents_; }
  [[nodiscard]] Texts buffers() const;
  /// As the editor spells it, if the file is open.
  [[nodiscard]] std::string uri_of(const Snapshot& snapshot, FileId file) const;

  /// Those of the open documents, and of the files that hold one of the words in the folders or beside `origin`'s file.
  [[nodiscard]] std::vector<SnapshotPtr> snapshots_mentioning(std::initializer_list<std::string_view> words,
                                                              const Snapshot& origin) const;

private:
  std::map<std::string, Document> documents_;
  std::set<host::Path> folders_;
};

} // namespace devsc::lsp
