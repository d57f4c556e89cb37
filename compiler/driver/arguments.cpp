// The only user of CLI11, which is slow to compile.
#include "driver/arguments.h"

#include "host/failure.h"
#include "source/suggest.h"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <charconv>

namespace devsc::driver {
namespace {

/// Decimal only: CLI11 would read `010` as eight.
std::int64_t read_number(const Option& option, const std::string& text) {
  std::int64_t value = 0;
  const char* const last = text.data() + text.size();
  const auto [end, error] = std::from_chars(text.data(), last, value);
  if (error == std::errc{} && end == last && value >= option.least && value <= option.most)
    return value;
  const bool is_bounded = option.most < std::numeric_limits<std::int64_t>::max();
  throw CLI::ValidationError(option.spellings().back() + " takes a whole number from " + std::to_string(option.least) +
                             (is_bounded ? " to " + std::to_string(option.most) : "") + ", not `" + text + "`");
}

void store_value(const Option& option, const std::string& text) {
  const auto& choices = option.choices;
  if (!choices.empty() && std::find(choices.begin(), choices.end(), text) == choices.end())
    throw CLI::ValidationError(option.spellings().back() + " takes one of " + CLI::detail::join(choices, ", ") +
                               ", not `" + text + "`");
  if (const auto* number = std::get_if<std::int64_t*>(&option.target))
    **number = read_number(option, text);
  else if (const auto* string = std::get_if<std::string*>(&option.target))
    **string = text;
  else if (const auto* list = std::get_if<std::vector<std::string>*>(&option.target))
    (*list)->push_back(text);
  else
    *std::get<std::optional<std::string>*>(option.target) = text;
}

void declare_option(CLI::App& app, const Option& option) {
  if (option.is_flag()) {
    app.add_flag(option.names, *std::get<bool*>(option.target), option.help);
    return;
  }
  const auto store = [&option](const CLI::results_t& values) {
    for (const auto& value : values)
      store_value(option, value);
    return true;
  };
  auto* added = app.add_option(option.names, CLI::callback_t(store), option.help);
  added->multi_option_policy(CLI::MultiOptionPolicy::TakeAll)
      ->type_size(option.words)
      ->required(option.is_positional());
  added->option_text(option.is_positional() ? " " : option.value_name);
  if (option.is_positional() && std::holds_alternative<std::vector<std::string>*>(option.target))
    added->expected(1, -1)->allow_extra_args();
}

/// Says that an argument is unknown, and which option it may be a slip for.
std::string describe_extra(const Usage& usage, const std::string& argument) {
  if (!argument.starts_with('-'))
    return "unexpected argument `" + argument + "`";
  std::vector<std::string> known{"--help"};
  for (const auto& option : usage.options)
    for (auto& spelling : option.spellings())
      known.push_back(std::move(spelling));
  const auto name = argument.substr(0, argument.find('='));
  const auto near = name.size() > 2 ? source::closest_name(name, known) : std::nullopt;
  return "unknown option `" + name + "`" + (near ? "; did you mean `" + *near + "`?" : "");
}

} // namespace

std::optional<std::string> parse_arguments(const Usage& usage, std::vector<std::string> arguments) {
  const std::string program = usage.name.empty() ? "devsc" : "devsc " + usage.name;
  CLI::App app(usage.summary, program);
  app.footer(usage.footer);
  app.allow_extras();
  app.get_formatter()->column_width(28);
  if (usage.name.empty())
    app.set_version_flag("--version", "devsc " DEVS_VERSION, "Print the version and exit");
  for (const auto& option : usage.options)
    declare_option(app, option);

  std::string problem;
  try {
    std::reverse(arguments.begin(), arguments.end());
    app.parse(arguments);
  } catch (const CLI::CallForHelp&) {
    return app.help();
  } catch (const CLI::CallForVersion& version) {
    return std::string(version.what()) + "\n";
  } catch (const CLI::ParseError& error) {
    problem = error.what();
  }
  auto extras = app.remaining();
  std::erase(extras, "--");
  if (!extras.empty())
    problem = describe_extra(usage, extras.front());
  if (!problem.empty())
    throw host::Failure(problem + "\nRun `" + program + " --help` for the options.");
  return std::nullopt;
}

} // namespace devsc::driver
