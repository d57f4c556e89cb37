#include "base/bad_input.h"
#include "driver/output.h"
#include "driver/pipeline.h"
#include "graphviz/graphviz.h"
#include "host/layout.h"
#include "verify/verify.h"

#include <csignal>
#include <cstdio>
#include <fmt/core.h>
#include <memory>

namespace devsc::driver {
namespace {

/// Graphviz takes minutes to lay out more, and a file of more takes gigabytes to make.
constexpr std::uint64_t most_edges_drawn = 1500, most_edges_written = 1'000'000;

/// The search leaves SIGINT and SIGTERM blocked, which Graphviz would inherit.
std::string render_interruptibly(std::string_view graph, graphviz::Format format) {
  sigset_t none;
  sigemptyset(&none);
  pthread_sigmask(SIG_SETMASK, &none, nullptr);
  return graphviz::render(graph, format);
}

bool is_in_library(const host::Path& file) {
  std::error_code unknown;
  const host::Path relative = std::filesystem::relative(file, host::standard_library_folder(), unknown);
  return !relative.empty() && *relative.begin() != "..";
}

class VerifyCommand final : public Command {
public:
  Usage usage() override {
    Usage usage{.name = "verify", .summary = "Proves a network safe for every timing of its inputs"};
    usage.add("MODEL", &model_, "The model's .devs file");
    usage.add("--top NAME", &analysis_.top, "The top model (default: the last one in the file)");
    usage.add("--set NAME=VALUE", &request_.sets, "Set a parameter of the top model");
    usage.add("--deadlock", &request_.deadlock, "Look for a state that neither time nor any input changes");
    usage.add("--response A B", &request_.response, "The least and most time from A to B, each PORT or PORT=VALUE")
        .words = 2;
    usage.add("--within T", &request_.within, "Fail if the response can take longer than this time");
    Option& inputs =
        usage.add("--inputs-per-instant N", &request_.inputs_per_instant, "The most inputs at one time (default: 2)");
    inputs.least = 1;
    inputs.most = 1000;
    Option& vertices =
        usage.add("--max-vertices N", &request_.max_vertices, "Give up on a larger graph (default: 10000000)");
    vertices.least = 1;
    vertices.most = 1'000'000'000;
    usage.add("--no-symmetry", &ignores_symmetry_, "Search every order of an array's like components");
    usage.add("--counterexample FILE", &counterexample_, "Write the inputs and draws that lead to a violation");
    usage.add("--graph FILE", &graph_, "Write the reachability graph, as .dot, .svg, .png or .json");
    return usage;
  }

  ExitStatus run() override {
    if (request_.response.size() > 2)
      throw host::Failure("--response can be given only once");
    if (request_.within && request_.response.empty())
      throw host::Failure("--within needs --response");
    const Analysis analysis = analyse(model_, analysis_);
    require_top(analysis);
    prepare_files(analysis);
    request_.uses_symmetry = !ignores_symmetry_;
    request_.is_in_library = [&](source::Span span) { return is_in_library(analysis.sources.file(span.file).name()); };
    const verify::Report report = run_search(analysis);

    print_diagnostics(report.diagnostics, analysis.sources);
    print_result(report.results);
    fmt::print(stderr, "{}", report.explanation);
    if (counterexample_ && report.counterexample)
      write_result(*counterexample_, *report.counterexample, inputs_);
    if (graph_ && report.graph)
      write_result(*graph_, picture_ ? render_interruptibly(*report.graph, *picture_) : *report.graph, inputs_);
    if (report.graph_is_too_large)
      throw host::Failure(fmt::format("{} is not written: a picture can have {} edges, and a .dot or .json file {}",
                                      *graph_, most_edges_drawn, most_edges_written));
    if (report.verdict == verify::Report::Verdict::Undecided)
      return ExitStatus::Undecided;
    return report.verdict == verify::Report::Verdict::Holds ? ExitStatus::Success : ExitStatus::Rejected;
  }

private:
  /// Refuses what it can before a long search.
  void prepare_files(const Analysis& analysis) {
    inputs_ = source_paths(analysis.sources);
    for (const std::string& set : request_.sets)
      if (const std::size_t table = set.find("=@"); table != std::string::npos)
        inputs_.emplace_back(set.substr(table + 2));
    for (const auto& file : {counterexample_, graph_})
      if (file)
        protect_inputs(*file, inputs_);
    if (!graph_)
      return;
    if (graph_ == counterexample_)
      throw host::Failure("--graph and --counterexample name the same file");
    picture_ = graphviz::format_of(*graph_);
    if (!picture_ && !graph_->ends_with(".json"))
      throw host::Failure("--graph: " + *graph_ + " must end in .dot, .svg, .png or .json");
    request_.graph = picture_ ? verify::GraphForm::Dot : verify::GraphForm::Json;
    request_.most_graph_edges = picture_ && picture_ != graphviz::Format::Dot ? most_edges_drawn : most_edges_written;
  }

  verify::Report run_search(const Analysis& analysis) const {
    verify::Report report;
    try {
      devs::run_interruptibly([&](const devs::Interrupt& interrupt) {
        report = verify::verify(analysis.program, analysis.sources, request_, interrupt);
        return 0;
      });
    } catch (const devs::BadInput& error) {
      throw host::Failure(error.what());
    }
    return report;
  }

  std::string model_;
  /// A warning that a component can fail in some surroundings is beside the point in these.
  AnalysisOptions analysis_{.reviews = false};
  verify::Request request_;
  bool ignores_symmetry_ = false;
  std::optional<std::string> counterexample_, graph_;
  std::optional<graphviz::Format> picture_;
  std::vector<host::Path> inputs_;
};

} // namespace

std::unique_ptr<Command> verify_command() { return std::make_unique<VerifyCommand>(); }

} // namespace devsc::driver
