#pragma once

#include "archive/snapshot_file.h"
#include "devs/abi.h"
#include "snapshot/values.h"
#include "stats/measuring.h"

#include <optional>
#include <span>
#include <string>
#include <vector>

namespace devs {

/// What a snapshot says of the whole run or experiment, however it was split.
struct SnapshotHeader {
  struct Epoch {
    std::int64_t seconds; ///< since 1970
    std::string text;     ///< as `--epoch` takes it
  };

  std::uint64_t seed = 1, replication = 1; ///< with which the network was built
  std::vector<const void*> arguments;      ///< by parameter; null for one that was not set
  std::optional<Epoch> epoch;
  std::optional<std::uint64_t> max_steps;
  /// Every step up to it has been taken. None if the snapshot holds no run, but only the results of an experiment.
  std::optional<Time> time;
  Time until = infinity;
  std::optional<Measuring> measuring; ///< none if no statistics are gathered
  std::string experiment;             ///< packed, as experiment/design.h has it; empty for a single run
};

/// Adds the sources and the header, after which come the pieces.
void begin_snapshot(SnapshotWriter& writer, const ProgramInfo& program, const SnapshotHeader& header);

/// A snapshot that this program can resume. Any number of runs may share it.
class Snapshot {
public:
  /// Takes what a SnapshotFile does. Throws BadInput, also if the snapshot has other sources.
  template <class... Where>
  explicit Snapshot(const ProgramInfo& program, const Where&... where) : file_(where...) {
    file_.reading([&] { read_header(program); });
  }

  const SnapshotFile& file() const { return file_; }
  const SnapshotHeader& header() const { return header_; }

private:
  void read_header(const ProgramInfo& program);

  SnapshotFile file_;
  Pool pool_;
  std::vector<Value> values_; ///< what the header's arguments point into
  SnapshotHeader header_;
};

/// A time that is not negative.
inline Time unpack_moment(Unpacker& in) { return static_cast<Time>(in.below(std::uint64_t{infinity} + 1)); }

/// The parameter that the next item names.
std::uint32_t unpack_parameter(Unpacker& in, const ProgramInfo& program);

} // namespace devs
