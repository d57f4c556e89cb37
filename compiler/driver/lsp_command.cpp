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
    usage.add("--clientProcessId N", &editor_, "The editor's process, with which the server ends").most = INT32_MAX;
    return usage;
  }

  ExitStatus run() override { lsp::serve(static_cast<std::int32_t>(editor_)); }

private:
  bool stdio_ = false;
  std::int64_t editor_ = 0;
};

} // namespace

std::unique_ptr<Command> lsp_command() { return std::make_unique<LspCommand>(); }

} // namespace devsc::driver
