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

bool answers(const Remark& given, const Remark& wanted) {
  return given.line == wanted.line && given.is_error == wanted.is_error;
}

class Trial {
public:
  Trial(const host::Path& file, const Case& test, const Settings& settings)
      : file_(file), test_(test), settings_(settings) {}

  /// Gives a line to report, or nothing. Throws Mismatch.
  std::string conduct() const {
    const bool expects_error =
        std::any_of(test_.remarks.begin(), test_.remarks.end(), [](const Remark& remark) { return remark.is_error; });
    if (expects_error || test_.runs.empty()) {
      compile({"check"}, expects_error ? 1 : 0);
      return "";
    }
    const host::ScratchFolder scratch;
    const std::string simulator = scratch.path() / file_.stem();
    auto options = settings_.compile_options;
    options.insert(options.end(), {"-o", simulator});
    compile(std::move(options), 0);
    std::string output;
    for (const auto& run : test_.runs)
      output += simulate(simulator, run);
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

  void compile(std::vector<std::string> arguments, int status) const {
    const std::string name = file_.filename();
    arguments.insert(arguments.end(), {"--", name});
    const auto outcome = execute("the compiler", 1, settings_.compiler, std::move(arguments));
    const auto remarks = read_remarks(outcome.errors, name);
    for (const auto& given : remarks)
      if (given.is_error && std::none_of(test_.remarks.begin(), test_.remarks.end(),
                                         [&](const Remark& wanted) { return answers(given, wanted); }))
        throw Mismatch(std::max(given.line, 1U), "unexpected error" + excerpt(outcome.errors));
    for (const auto& wanted : test_.remarks)
      if (std::none_of(remarks.begin(), remarks.end(), [&](const Remark& given) {
            return answers(given, wanted) && given.text.find(wanted.text) != std::string::npos;
          }))
        throw Mismatch(wanted.line, fmt::format("no {} on this line{}{}", wanted.is_error ? "error" : "warning",
                                                wanted.text.empty() ? "" : " contains `" + wanted.text + "`",
                                                excerpt(outcome.errors)));
    expect_status("the compiler", 1, outcome, status);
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
