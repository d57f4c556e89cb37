#include "driver/depfile.h"
#include "driver/output.h"
#include "driver/pipeline.h"
#include "ir/print.h"

#include <memory>

namespace devsc::driver {
namespace {

class CompileCommand final : public Command {
public:
  Usage usage() override {
    Usage usage{.summary = "Compiles a DEVS model to a standalone native simulator"};
    usage.add("FILES", &files_, "The model, and any .o, .a or .so files that define its extern functions");
    usage.add("-o,--output FILE", &output_, "Where to write (default: named after the model; text to standard output)");
    usage.add("--emit FORM", &form_, "exe (the default), lib, obj, llvm or ir").choices = {"exe", "lib", "obj", "llvm",
                                                                                           "ir"};
    analysis_.declare(usage);
    build_.declare(usage);
    usage.add("--mpi", &build_.mpi, "Link Open MPI, so that mpirun spreads an experiment over many machines");
    usage.add("--depfile FILE", &depfile_, "Also write the files that were read, as a rule for Make or Ninja");
    return usage;
  }

  ExitStatus run() override {
    if (build_.mpi && form_ != "exe")
      throw host::Failure("--mpi is for a simulator, and cannot be used with --emit " + form_);
    const std::string model = build_.take_files(files_);
    const std::string output = output_.value_or(default_output(model));
    const Analysis analysis = analyse(model, analysis_);

    auto inputs = source_paths(analysis.sources);
    for (auto& external : link::resolve(build_.externals))
      inputs.push_back(std::move(external));
    const std::string result = produce(analysis, output);
    if (depfile_)
      write_result(*depfile_, dependency_rules(output, inputs), inputs);
    write_result(output, result, inputs, is_linked() ? host::FileKind::Program : host::FileKind::Data);
    if (form_ == "lib" && output != "-" && std::filesystem::is_regular_file(output)) {
      const host::Path header = link::library_header();
      inputs.emplace_back(output);
      write_result(host::Path(output).replace_filename(header.filename()), host::read_file(header), inputs);
    }
    return ExitStatus::Success;
  }

private:
  bool is_linked() const { return form_ == "exe" || form_ == "lib"; }

  std::string default_output(const host::Path& model) const {
    if (form_ == "exe")
      return model.stem();
    if (form_ == "lib")
      return "lib" + model.stem().string() + ".so";
    return form_ == "obj" ? model.stem().string() + ".o" : "-";
  }

  std::string produce(const Analysis& analysis, const host::Path& output) const {
    if (form_ == "exe")
      return build_simulator(analysis, build_);
    if (form_ == "lib")
      return build_simulator(analysis, build_, output.filename());
    if (form_ == "ir")
      return ir::print(analysis.program);
    return generate(analysis, build_, form_ == "obj" ? codegen::Form::Object : codegen::Form::LlvmText);
  }

  std::vector<std::string> files_;
  std::optional<std::string> output_;
  std::optional<std::string> depfile_;
  std::string form_ = "exe";
  AnalysisOptions analysis_;
  BuildOptions build_;
};

} // namespace

std::unique_ptr<Command> compile_command() { return std::make_unique<CompileCommand>(); }

} // namespace devsc::driver
