#include "archive/snapshot_file.h"
#include "driver/pipeline.h"
#include "host/process.h"

#include <algorithm>
#include <memory>

namespace devsc::driver {
namespace {

/// How many arguments a declared option takes up if it starts with `argument`, or 0 if it is not one.
std::size_t option_length(const Usage& usage, const std::string& argument) {
  for (const auto& option : usage.options) {
    if (option.is_positional())
      continue;
    for (const auto& name : option.spellings()) {
      if (argument == name)
        return option.is_flag() ? 1 : 2;
      if (!option.is_flag() && argument.starts_with(name.starts_with("--") ? name + "=" : name))
        return 1;
    }
  }
  return 0;
}

class RunCommand final : public Command {
public:
  Usage usage() override {
    Usage usage{.name = "run",
                .summary = "Compiles a model and runs it, or resumes a snapshot",
                .footer = "Every other option goes to the simulator: `devsc run MODEL --help` lists them."};
    usage.add("FILES", &files_, "The model or snapshot, and any .o, .a or .so files that define its extern functions");
    analysis_.declare(usage);
    build_.declare(usage);
    return usage;
  }

  /// The compiler's options and files may stand anywhere among the simulator's.
  void set_aside(const Usage& usage, std::vector<std::string>& arguments) override {
    std::vector<std::string> own;
    bool has_model = false;
    for (std::size_t i = 0; i < arguments.size();) {
      const std::string& argument = arguments[i];
      std::size_t length = option_length(usage, argument);
      if (length == 0 && is_file(argument, has_model)) {
        has_model = has_model || !link::is_linker_input(argument);
        length = 1;
      }
      if (length == 0 && !has_model && (argument == "--help" || argument == "-h"))
        length = 1;
      if (length == 0 && argument != "--")
        simulator_options_.push_back(argument);
      const auto taken = std::span(arguments).subspan(i, std::min(length, arguments.size() - i));
      own.insert(own.end(), taken.begin(), taken.end());
      i += std::max<std::size_t>(length, 1);
    }
    arguments = std::move(own);
  }

  ExitStatus run() override {
    const std::string model = build_.take_files(files_);
    if (devs::looks_like_snapshot(model))
      simulator_options_.insert(simulator_options_.begin(), "--resume=" + model);
    simulator_options_.insert(simulator_options_.begin(), host::Path(model).stem());
    host::become(build_simulator(analyse(model, analysis_), build_), simulator_options_);
  }

private:
  /// After one of the simulator's options, a word may be its value, as in `--trace-only Top.a`.
  bool is_file(const std::string& argument, bool has_model) const {
    if (argument.starts_with('-'))
      return false;
    if (simulator_options_.empty())
      return true;
    if (link::is_linker_input(argument))
      return std::filesystem::is_regular_file(argument);
    return !has_model && argument.ends_with(".devs");
  }

  std::vector<std::string> files_;
  std::vector<std::string> simulator_options_;
  AnalysisOptions analysis_;
  BuildOptions build_;
};

} // namespace

std::unique_ptr<Command> run_command() { return std::make_unique<RunCommand>(); }

} // namespace devsc::driver
