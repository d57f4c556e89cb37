#include "devs/splitter.h"
#include "split/find_partition.h"
#include "split/split_run.h"

#include <optional>
#include <variant>

namespace devs {
namespace {

class WindowSplitter final : public Splitter {
public:
  Outcome run(const Request& request) const override {
    const SplitRun::Clock::time_point created = SplitRun::Clock::now();
    std::optional<SplitRun> run;
    std::string reason;
    if (!all_succeed(request.ranks, [&] {
          auto found = find_partition(request.plan, request.threads * request.ranks.size());
          if (Partition* partition = std::get_if<Partition>(&found))
            run.emplace(request, std::move(*partition), created);
          else
            reason = std::get<std::string>(found);
        }))
      return {};
    if (!run)
      return {.summary = summary_of_unsplit(reason)};
    if (run->start())
      run->advance(request.plan.until);
    return run->finish();
  }
};

} // namespace

const Splitter* devs_splitter() {
  static constexpr WindowSplitter splitter;
  return &splitter;
}

} // namespace devs
