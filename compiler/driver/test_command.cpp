#include "driver/output.h"
#include "driver/pipeline.h"
#include "golden/suite.h"
#include "host/layout.h"
#include "system/cores.h"

#include <memory>

namespace devsc::driver {
namespace {

class TestCommand final : public Command {
public:
  Usage usage() override {
    Usage usage{.name = "test", .summary = "Runs models and compares their output with NAME.golden"};
    usage.add("FILES", &paths_, "Tests, and folders to search for them");
    usage.add("--update", &update_, "Write the golden files that are missing or differ");
    usage.add("--deny-warnings", &deny_warnings_, "Fail a test that gets a warning which it does not expect");
    auto& jobs = usage.add("-j,--jobs N", &jobs_, "Tests to run at once (default: one for each core)");
    jobs.least = 1;
    jobs.most = 1024;
    auto& timeout = usage.add("--timeout SECONDS", &seconds_, "For each compile and each run (default: 60)");
    timeout.least = 1;
    timeout.most = 1'000'000;
    build_.declare_basic(usage);
    return usage;
  }

  ExitStatus run() override {
    golden::Settings settings{.compiler = host::own_program(),
                              .compile_options = {"-O" + std::to_string(build_.optimization)},
                              .update = update_,
                              .deny_warnings = deny_warnings_,
                              .jobs = static_cast<unsigned>(jobs_),
                              .time_limit = std::chrono::seconds(seconds_)};
    // By their full paths, as each test compiles in its own folder.
    for (const auto& library : link::resolve(build_.externals))
      settings.compile_options.push_back(std::filesystem::absolute(library));
    return golden::run_suite(paths_, settings, print_result) ? ExitStatus::Success : ExitStatus::Rejected;
  }

private:
  std::vector<std::string> paths_;
  bool update_ = false;
  bool deny_warnings_ = false;
  std::int64_t jobs_ = devs::available_cores();
  std::int64_t seconds_ = golden::Settings{}.time_limit.count();
  BuildOptions build_;
};

} // namespace

std::unique_ptr<Command> test_command() { return std::make_unique<TestCommand>(); }

} // namespace devsc::driver
