#include "golden/judge.h"

#include "golden/case.h"
#include "golden/diff.h"
#include "golden/lines.h"
#include "host/loader.h"
#include "host/process.h"

#include <algorithm>
#include <cstring>
#include <fmt/core.h>

namespace devsc::golden {
namespace {

/// The start of a text, indented, to follow a message.
std::string excerpt(std::string text) {
  constexpr std::size_t max_lines = 45;
  auto lines = split_lines(std::move(text));
  if (lines.size() > max_lines) {
    lines.resize(max_lines);
    lines.emplace_back("...");
  }
  std::string result;
  for (const auto& line : lines)
    result += "\n    " + line;
  return result;
}

bool is_in_place_of(const Remark& given, const Remark& wanted) {
  return given.line == wanted.line && given.is_error == wanted.is_error;
}

bool answers(const Remark& given, const Remark& wanted) {
  return is_in_place_of(given, wanted) && given.text.find(wanted.text) != std::string::npos;
}

/// One call of the compiler, which serves all the runs that have the same top model.
struct Build {
  std::optional<std::string> top;
  std::uint32_t line = 1; ///< of the first run that names the top model
  std::string simulator;  ///< empty if the model is only checked
  host::Outcome outcome;
};

std::vector<Build> builds_for(const Case& test) {
  std::vector<Build> builds;
  for (const Run& run : test.runs)
    if (std::ranges::find(builds, run.top, &Build::top) == builds.end())
      builds.push_back({.top = run.top, .line = run.top ? run.line : 1});
  if (builds.empty())
    builds.emplace_back();
  return builds;
}

class Trial {
public:
  Trial(const host::Path& file, const Case& test, const Settings& settings)
      : file_(file), test_(test), settings_(settings) {}

  /// Gives a line to report, or nothing. Throws Mismatch.
  std::string conduct() const {
    const bool expects_error =
        std::any_of(test_.remarks.begin(), test_.remarks.end(), [](const Remark& remark) { return remark.is_error; });
    std::vector<Build> builds = builds_for(test_);
    if (expects_error || test_.runs.empty()) {
      compile(builds, expects_error ? 1 : 0);
      return "";
    }
    // A folder for each, as a simulator's messages have its name.
    const std::vector<host::ScratchFolder> folders(builds.size());
    for (std::size_t i = 0; i < builds.size(); ++i)
      builds[i].simulator = folders[i].path() / file_.stem();
    compile(builds, 0);
    std::string output;
    for (const auto& run : test_.runs)
      output += simulate(std::ranges::find(builds, run.top, &Build::top)->simulator, run);
    return compare(output);
  }

private:
  host::Outcome execute(std::string_view what, std::uint32_t line, const std::string& program,
                        std::vector<std::string> arguments) const {
    using End = host::Outcome::End;
    arguments.insert(arguments.begin(), program);
    auto outcome = host::run({std::move(arguments), file_.parent_path(), settings_.time_limit});
    if (outcome.end == End::OutOfTime)
      throw Mismatch(line,
                     fmt::format("{} was stopped after {} s (see --timeout)", what, settings_.time_limit.count()));
    if (outcome.end == End::TooMuchOutput)
      throw Mismatch(line, fmt::format("{} was stopped after writing {} MB; does it need --until?", what,
                                       host::max_captured_bytes / host::megabyte));
    if (outcome.end == End::Signalled)
      throw Mismatch(line, fmt::format("{} crashed: {}{}", what, sigdescr_np(outcome.code), excerpt(outcome.errors)));
    return outcome;
  }

  static void expect_status(std::string_view what, std::uint32_t line, const host::Outcome& outcome, int status) {
    if (outcome.code != status)
      throw Mismatch(line,
                     fmt::format("{} exited with {}, not {}{}", what, outcome.code, status, excerpt(outcome.errors)));
  }

  std::vector<std::string> compiler_arguments(const Build& build) const {
    std::vector<std::string> arguments{"check"};
    if (!build.simulator.empty()) {
      arguments = settings_.compile_options;
      arguments.insert(arguments.end(), {"-o", build.simulator});
    }
    if (build.top)
      arguments.push_back("--top=" + *build.top);
    arguments.insert(arguments.end(), {"--", file_.filename()});
    return arguments;
  }

  /// Each expected diagnostic must come from one of the builds at least.
  void compile(std::vector<Build>& builds, int status) const {
    std::string errors;
    for (Build& build : builds) {
      build.outcome = execute("the compiler", build.line, settings_.compiler, compiler_arguments(build));
      refuse_unexpected(build);
      errors += build.outcome.errors;
    }
    const auto remarks = read_remarks(errors, file_.filename().native());
    for (const auto& wanted : test_.remarks)
      if (std::ranges::none_of(remarks, [&](const Remark& given) { return answers(given, wanted); }))
        throw Mismatch(wanted.line,
                       fmt::format("no {} on this line{}{}", wanted.is_error ? "error" : "warning",
                                   wanted.text.empty() ? "" : " contains `" + wanted.text + "`", excerpt(errors)));
    for (const Build& build : builds)
      expect_status("the compiler", build.line, build.outcome, status);
  }

  /// One mistake may give several errors on its line, but each warning is a finding of its own.
  void refuse_unexpected(const Build& build) const {
    for (const auto& given : read_remarks(build.outcome.errors, file_.filename().native())) {
      const auto expects = [&](const Remark& wanted) {
        return given.is_error ? is_in_place_of(given, wanted) : answers(given, wanted);
      };
      if ((given.is_error || settings_.deny_warnings) && std::ranges::none_of(test_.remarks, expects))
        throw Mismatch(
            given.line > 0 ? given.line : build.line,
            fmt::format("unexpected {}{}", given.is_error ? "error" : "warning", excerpt(build.outcome.errors)));
    }
  }

  std::string simulate(const std::string& simulator, const Run& run) const {
    auto outcome = execute("the run", run.line, simulator, run.options);
    expect_status("the run", run.line, outcome, run.status);
    for (const auto& text : run.error_texts)
      if (outcome.errors.find(text) == std::string::npos)
        throw Mismatch(run.line, fmt::format("standard error lacks `{}`{}", text, excerpt(outcome.errors)));
    return std::move(outcome.output);
  }

  std::string compare(const std::string& output) const {
    const auto golden = host::Path(file_).replace_extension(".golden");
    const bool exists = std::filesystem::exists(golden);
    // By lines, so that a golden file survives a checkout or an editor that changes line ends.
    const auto expected = split_lines(exists ? host::read_file(golden) : "");
    const auto found = split_lines(output);
    if (exists && expected == found)
      return "";
    if (settings_.update) {
      host::write_file(golden, output);
      return fmt::format("updated {}\n", golden.string());
    }
    const auto line = test_.runs.front().line;
    if (!exists)
      throw Mismatch(line, fmt::format("there is no {}; --update writes it", golden.string()));
    throw Mismatch(
        line, fmt::format("the output (+) differs from {} (-){}", golden.string(), excerpt(diff(expected, found))));
  }

  const host::Path& file_;
  const Case& test_;
  const Settings& settings_;
};

} // namespace

Verdict judge(const host::Path& file, const Settings& settings) {
  try {
    const Case test = read_case(host::read_source(file));
    if (test.runs.empty() && test.remarks.empty())
      return {};
    return {Verdict::Kind::Passed, Trial(file, test, settings).conduct()};
  } catch (const Mismatch& mismatch) {
    return {Verdict::Kind::Failed, fmt::format("FAIL {}:{}: {}\n", file.string(), mismatch.line(), mismatch.what())};
  } catch (const std::runtime_error& failure) {
    return {Verdict::Kind::Failed, fmt::format("FAIL {}: {}\n", file.string(), failure.what())};
  }
}

} // namespace devsc::golden
