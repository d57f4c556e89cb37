#include "driver/commands.h"

// Each function is defined in the file of its name.
#define DEVSC_COMMANDS(ADD)                                                                                            \
  ADD(compile_command)                                                                                                 \
  ADD(run_command)                                                                                                     \
  ADD(check_command)                                                                                                   \
  ADD(verify_command)                                                                                                  \
  ADD(graph_command)                                                                                                   \
  ADD(fmt_command)                                                                                                     \
  ADD(lsp_command)                                                                                                     \
  ADD(test_command)

namespace devsc::driver {

#define DEVSC_DECLARE(function) std::unique_ptr<Command> function();
DEVSC_COMMANDS(DEVSC_DECLARE)

std::vector<std::unique_ptr<Command>> all_commands() {
  std::vector<std::unique_ptr<Command>> commands;
#define DEVSC_APPEND(function) commands.push_back(function());
  DEVSC_COMMANDS(DEVSC_APPEND)
  return commands;
}

std::vector<Usage> usages_of(const std::vector<std::unique_ptr<Command>>& commands) {
  std::vector<Usage> usages;
  usages.reserve(commands.size());
  for (const auto& command : commands)
    usages.push_back(command->usage());
  return usages;
}

} // namespace devsc::driver
