#include "driver/arguments.h"
#include "driver/commands.h"
#include "driver/output.h"
#include "driver/pipeline.h"
#include "host/failure.h"
#include "source/suggest.h"

#include <algorithm>
#include <filesystem>
#include <fmt/core.h>

namespace devsc::driver {
namespace {

std::string list_commands(const std::vector<Usage>& usages) {
  std::string text = "Commands, each with its own --help:";
  for (const auto& usage : usages)
    if (!usage.name.empty())
      text += fmt::format("\n  devsc {:<8}{}", usage.name, usage.summary);
  return text;
}

/// A first argument that is no option and no file is likely to be a command, misspelt.
void refuse_unknown_command(const std::string& word, const std::vector<Usage>& usages) {
  std::error_code unreadable;
  if (word.starts_with('-') || word.find_first_of("./") != std::string::npos ||
      std::filesystem::exists(word, unreadable))
    return;
  std::vector<std::string> names;
  names.reserve(usages.size());
  for (const auto& usage : usages)
    names.push_back(usage.name);
  const auto near = source::closest_name(word, std::span(names).subspan(1));
  throw host::Failure(fmt::format("`{}` is neither a command nor a file{}", word,
                                  near ? "; did you mean `devsc " + *near + "`?" : "\n" + list_commands(usages)));
}

ExitStatus dispatch(std::vector<std::string> arguments) {
  const auto commands = all_commands();
  auto usages = usages_of(commands);
  usages.front().footer = list_commands(usages);
  if (arguments.empty())
    throw host::Failure("name a model, as in `devsc model.devs -o sim`, or a command\n" + list_commands(usages));

  std::size_t chosen = usages.size() - 1;
  while (chosen > 0 && usages[chosen].name != arguments.front())
    --chosen;
  if (chosen > 0)
    arguments.erase(arguments.begin());
  else
    refuse_unknown_command(arguments.front(), usages);

  commands[chosen]->set_aside(usages[chosen], arguments);
  if (const auto answer = parse_arguments(usages[chosen], std::move(arguments))) {
    print_result(*answer);
    return ExitStatus::Success;
  }
  return commands[chosen]->run();
}

} // namespace

ExitStatus run_devsc(std::vector<std::string> arguments) {
  try {
    return dispatch(std::move(arguments));
  } catch (const ModelRejected&) {
    return ExitStatus::Rejected;
  } catch (const host::Failure& failure) {
    print_error(failure.what());
  } catch (const std::filesystem::filesystem_error& failure) {
    print_error(fmt::format("cannot use {}: {}", failure.path1().string(), failure.code().message()));
  } catch (const std::bad_alloc&) {
    print_error("out of memory");
  } catch (const std::exception& bug) {
    print_error(fmt::format("a fault in devsc itself; please report it with the model: {}", bug.what()));
    return ExitStatus::InternalError;
  }
  return ExitStatus::BadUsage;
}

} // namespace devsc::driver
