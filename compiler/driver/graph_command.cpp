#include "diagram/diagram.h"
#include "driver/output.h"
#include "driver/pipeline.h"
#include "graphviz/graphviz.h"

#include <memory>

namespace devsc::driver {
namespace {

class GraphCommand final : public Command {
public:
  Usage usage() override {
    Usage usage{.name = "graph", .summary = "Draws a coupled model's network, or an atomic model's state diagram"};
    usage.add("MODEL", &path_, "A .devs file");
    usage.add("-o,--output FILE", &output_, "An .svg, .png or .dot file (default: DOT on standard output)");
    usage.add("--top NAME", &analysis_.top, "The model to draw (default: the last one in the file)");
    return usage;
  }

  ExitStatus run() override {
    const auto format = graphviz::format_of(output_);
    if (!format)
      throw host::Failure("cannot tell the format of " + output_ + "; its name must end in .svg, .png or .dot");
    const Analysis analysis = analyse(path_, analysis_);
    require_top(analysis);
    const ir::Model& model = analysis.program.models[*analysis.program.top];
    const auto draw = model.atomic() ? diagram::state_diagram : diagram::network_diagram;
    write_result(output_, graphviz::render(draw(analysis.program, analysis.sources, model), *format),
                 source_paths(analysis.sources));
    return ExitStatus::Success;
  }

private:
  std::string path_;
  std::string output_ = "-";
  AnalysisOptions analysis_;
};

} // namespace

std::unique_ptr<Command> graph_command() { return std::make_unique<GraphCommand>(); }

} // namespace devsc::driver
