#include "driver/command.h"
#include "lsp/server.h"

#include <memory>

namespace devsc::driver {
namespace {

class LspCommand final : public Command {
public:
  Usage usage() override {
    Usage usage{.name = "lsp", .summary = "Serves an editor through the Language Server Protocol"};
    usage.add("--stdio", &stdio_, "Use standard input and output, as without it; some editors pass this");
    return usage;
  }

  ExitStatus run() override { lsp::serve(); }

private:
  bool stdio_ = false;
};

} // namespace

std::unique_ptr<Command> lsp_command() { return std::make_unique<LspCommand>(); }

} // namespace devsc::driver
