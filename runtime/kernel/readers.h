#pragma once

#include "devs/routes.h"

#include <cstdint>
#include <vector>

namespace devs {

/// Knows which code has read which components and families. A *reader* is such a piece of code, and is *in doubt* from
/// the time that one of those changes until it is evaluated again.
class Readers {
public:
  /// Readers that are brought up to date together: the observers, or the parts of one kept sum.
  struct Set {
    std::uint32_t user;                  ///< the reader that is in doubt whenever one of these is; may be `none`
    std::vector<std::uint32_t> in_doubt; ///< in no order
  };

  struct Read {
    std::uint32_t reader, version;
  };
  /// Of one component or family, in the order of the readers.
  using Reads = std::vector<Read>;

  /// Readers are numbered from 0. The set must stay where it is.
  std::uint32_t add(Set& set, std::uint32_t place);
  std::uint32_t size() const { return readers_.size(); }
  std::uint32_t place_of(std::uint32_t reader) const { return readers_[reader].place; }

  void note_read(std::uint32_t reader, Reads& reads) {
    // Most components have few readers, which have read them before.
    constexpr std::size_t few = 8;
    const Read read{.reader = reader, .version = readers_[reader].version};
    if (reads.size() <= few)
      for (Read& known : reads)
        if (known.reader == reader) {
          if (known.version != read.version) // an observer's never differs, and a store would hold up later loads
            known.version = read.version;
          return;
        }
    put_in_order(reads, read);
  }
  void forget_reads(std::uint32_t reader) { ++readers_[reader].version; }

  [[gnu::always_inline]] void doubt(std::uint32_t reader) {
    while (reader != none && !readers_[reader].is_in_doubt) {
      Set& set = *readers_[reader].set;
      readers_[reader].is_in_doubt = true;
      set.in_doubt.push_back(reader);
      reader = set.user;
    }
  }
  void doubt_readers_of(const Reads& reads) {
    for (const Read& read : reads)
      if (is_current(read))
        doubt(read.reader);
  }
  /// For one that the caller takes out of `in_doubt`.
  void trust(std::uint32_t reader) { readers_[reader].is_in_doubt = false; }
  /// Ends every doubt in the set.
  void trust(Set& set);

private:
  struct Reader {
    Set* set;
    std::uint32_t place; ///< for whoever holds the set
    std::uint32_t version = 0;
    bool is_in_doubt = false;
  };

  [[gnu::noinline]] void put_in_order(Reads& reads, Read read);
  bool is_current(const Read& read) const { return read.version == readers_[read.reader].version; }

  std::vector<Reader> readers_;
};

} // namespace devs
