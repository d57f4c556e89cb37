#pragma once

#include "experiment/run.h"
#include "files/output_file.h"
#include "segment/segment_writer.h"

#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace devs {

/// The processes that share a split run. By default there is one.
class Ranks {
public:
  Ranks() = default;
  Ranks(const Ranks&) = delete;
  Ranks& operator=(const Ranks&) = delete;
  virtual ~Ranks() = default;

  virtual unsigned rank() const { return 0; }
  virtual unsigned size() const { return 1; }
  /// All call this together. It takes bytes for each rank, and leaves in their place those that each had for this one.
  virtual void exchange(std::vector<std::string>& /*bytes*/) {}
};

/// Every rank does the work. If it throws in any, rank 0 throws that, and the others give false.
bool all_succeed(Ranks& ranks, const std::function<void()>& work);

/// Does a single run in parts, as the simulator sees it. runtime/split has the code, which only a program with a delay
/// links.
class Splitter {
public:
  struct Request {
    const Plan& plan; ///< a `std::shared_ptr` must own it
    Host host;
    unsigned threads; ///< in each rank
    Ranks& ranks;
    std::optional<Format> format; ///< of the output segment, if there is one
    OutputFile* output = nullptr; ///< for that, in rank 0
    Saver* saver = nullptr;       ///< in rank 0, if the plan saves
  };

  struct Outcome {
    std::optional<RunResult> result; ///< none if the run was not split, and nothing has been shown
    std::string summary;             ///< whole lines on the split, or on what prevented it
  };

  /// Every rank calls this, and rank 0 gets the outcome.
  virtual Outcome run(const Request& request) const = 0;

  static std::string summary_of_unsplit(const std::string& reason) { return "parts: 1\nnot_split: " + reason + "\n"; }

protected:
  ~Splitter() = default;
};

} // namespace devs
