#include "driver/pipeline.h"
#include "host/files.h"

#include <memory>

namespace devsc::driver {
namespace {

class CheckCommand final : public Command {
public:
  Usage usage() override {
    Usage usage{.name = "check", .summary = "Reports errors and warnings, and builds nothing"};
    usage.add("FILES", &paths_, "Models, and folders to search for them");
    analysis_.declare(usage);
    usage.add("--explain", &analysis_.explain, "List every legality obligation with its verdict");
    return usage;
  }

  ExitStatus run() override {
    const auto files = host::find_sources(paths_);
    if (files.empty())
      throw host::Failure("there is no .devs file in " + paths_.front());
    auto status = ExitStatus::Success;
    for (const auto& file : files) {
      try {
        analyse(file, analysis_);
      } catch (const ModelRejected&) {
        status = ExitStatus::Rejected;
      }
    }
    return status;
  }

private:
  std::vector<std::string> paths_;
  AnalysisOptions analysis_;
};

} // namespace

std::unique_ptr<Command> check_command() { return std::make_unique<CheckCommand>(); }

} // namespace devsc::driver
