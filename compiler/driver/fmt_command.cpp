#include "driver/command.h"
#include "driver/output.h"
#include "format/format.h"

#include <iostream>
#include <iterator>
#include <memory>

namespace devsc::driver {
namespace {

std::string standard_input() { return {std::istreambuf_iterator<char>(std::cin), {}}; }

class FmtCommand final : public Command {
public:
  Usage usage() override {
    Usage usage{.name = "fmt", .summary = "Lays out source files, in place"};
    usage.add("FILES", &paths_, "Files, folders to search for them, or - to go from standard input to standard output");
    usage.add("--check", &check_, "Changes nothing: lists the files that would change, and exits 1 if there is one");
    usage.add("--spelling STYLE", &spelling_, "Converts the names of sections: δint is math, internal is plain")
        .choices = {"math", "plain"};
    return usage;
  }

  ExitStatus run() override {
    auto status = ExitStatus::Success;
    for (const auto& path : paths_) {
      const auto files = path == "-" ? std::vector<host::Path>{path} : host::find_sources({&path, 1});
      if (files.empty())
        throw host::Failure("there is no .devs file in " + path);
      for (const auto& file : files)
        if (!format_one(file))
          status = ExitStatus::Rejected;
    }
    return status;
  }

private:
  [[nodiscard]] format::Spelling spelling() const {
    if (!spelling_)
      return format::Spelling::AsWritten;
    return spelling_ == "math" ? format::Spelling::Math : format::Spelling::Plain;
  }

  /// Returns whether the file parses and, under `--check`, needs no change.
  [[nodiscard]] bool format_one(const host::Path& path) const {
    const bool is_piped = path == "-";
    source::SourceSet sources;
    source::Diagnostics diagnostics;
    const auto id =
        sources.add(is_piped ? "<stdin>" : path.string(), is_piped ? standard_input() : host::read_file(path));
    const auto text = format::format_file(sources, id, diagnostics, spelling());
    print_diagnostics(diagnostics, sources);
    if (!text)
      return false;
    const bool changes = *text != sources.file(id).text();
    if (check_ && changes)
      print_result(sources.file(id).name() + "\n");
    else if (!check_ && is_piped)
      print_result(*text);
    else if (changes)
      host::write_file(path, *text);
    return !(check_ && changes);
  }

  std::vector<std::string> paths_;
  bool check_ = false;
  std::optional<std::string> spelling_;
};

} // namespace

std::unique_ptr<Command> fmt_command() { return std::make_unique<FmtCommand>(); }

} // namespace devsc::driver
