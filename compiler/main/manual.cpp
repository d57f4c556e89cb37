// Usage: manual MAN_PAGE COMPLETION
// Writes devsc's man page and bash completion from the declarations of its options.
#include "driver/commands.h"
#include "host/files.h"

#include <fmt/core.h>

namespace {

using devsc::driver::Usage;

std::string join(const std::vector<std::string>& words, std::string_view separator) {
  std::string text;
  for (const auto& word : words)
    text += (text.empty() ? "" : std::string(separator)) + word;
  return text;
}

/// One line of text that roff prints as it is.
std::string roff(std::string_view text) {
  std::string escaped = "\\&";
  for (const char c : text) {
    switch (c) {
    case '-':
      escaped += "\\-";
      break;
    case '\\':
      escaped += "\\e";
      break;
    case '\n':
      escaped += "\n.br\n\\&";
      break;
    default:
      escaped += c;
    }
  }
  return escaped;
}

std::string man_synopsis(const Usage& usage) {
  std::string text = fmt::format("\\fBdevsc{}{}\\fR [\\fIoptions\\fR]", usage.name.empty() ? "" : " ", usage.name);
  for (const auto& option : usage.options)
    if (option.is_positional())
      text += fmt::format(" \\fI{}\\fR", option.names);
  return text + "\n.br\n";
}

std::string man_section(const Usage& usage) {
  std::string text = fmt::format(".SS devsc {}\n{}.\n", usage.name, roff(usage.summary));
  for (const auto& option : usage.options)
    text += fmt::format(".TP\n\\fB{}\\fR \\fI{}\\fR\n{}\n", roff(join(option.spellings(), ", ")),
                        roff(option.value_name), roff(option.help));
  return usage.footer.empty() ? text : text + fmt::format(".PP\n{}\n", roff(usage.footer));
}

std::string man_page(const std::vector<Usage>& usages) {
  std::string synopses;
  std::string sections;
  for (const auto& usage : usages) {
    synopses += man_synopsis(usage);
    sections += man_section(usage);
  }
  return fmt::format(R"(.TH DEVSC 1 "" "devsc {}"
.SH NAME
devsc \- compile DEVS models to native simulators
.SH SYNOPSIS
{}.SH COMMANDS
{}.SH EXIT STATUS
0 on success; 1 if the model is wrong, a test failed or a property is violated; 2 for bad usage, or a file that cannot
be read or written; 3 if the run entered the illegal state; 4 if verification could not decide.
.SH ENVIRONMENT
.TP
.B NO_COLOR
Turns off colour in diagnostics.
.TP
.B TMPDIR
Holds files during a link or a test.
.SH SEE ALSO
A simulator's own \fB\-\-help\fR, and the manual in share/doc/devsc under the installation's prefix.
)",
                     DEVS_VERSION, synopses, sections);
}

/// A branch of a `case` that sets `options`, and `values` if the word before the cursor has a fixed set of them.
std::string completion_branch(const Usage& usage) {
  std::vector<std::string> names{"--help"};
  std::string text = fmt::format("  {})\n", usage.name.empty() ? "*" : usage.name);
  for (const auto& option : usage.options) {
    if (option.is_positional())
      continue;
    for (const auto& name : option.spellings()) {
      names.push_back(name);
      if (!option.choices.empty())
        text += fmt::format("    [[ $previous == {} ]] && values='{}'\n", name, join(option.choices, " "));
    }
  }
  if (usage.name.empty())
    names.emplace_back("--version");
  return text + fmt::format("    options='{}'\n    ;;\n", join(names, " "));
}

std::string completion(const std::vector<Usage>& usages) {
  std::vector<std::string> names;
  std::string branches;
  for (const auto& usage : std::span(usages).subspan(1)) {
    names.push_back(usage.name);
    branches += completion_branch(usage);
  }
  return fmt::format(R"bash(# shellcheck shell=bash
_devsc() {{
  local word=${{COMP_WORDS[COMP_CWORD]}} previous=${{COMP_WORDS[COMP_CWORD - 1]}} options values
  # Bash makes three words of --option=value.
  [[ $word == = ]] && word=
  [[ $previous == = ]] && previous=${{COMP_WORDS[COMP_CWORD - 2]}}
  case ${{COMP_WORDS[1]}} in
{}{}  esac
  [[ $word == -* ]] && values=$options
  if [[ $values ]]; then
    mapfile -t COMPREPLY < <(compgen -W "$values" -- "$word")
  elif [[ $COMP_CWORD == 1 ]]; then
    mapfile -t COMPREPLY < <(compgen -W '{}' -- "$word"; compgen -f -X '!*.devs' -- "$word"; compgen -d -- "$word")
  fi
}}
complete -o default -o filenames -F _devsc devsc
)bash",
                     branches, completion_branch(usages.front()), join(names, " "));
}

} // namespace

int main(int argc, char** argv) {
  if (argc != 3)
    return 2;
  const auto commands = devsc::driver::all_commands();
  const auto usages = devsc::driver::usages_of(commands);
  devsc::host::write_file(argv[1], man_page(usages));
  devsc::host::write_file(argv[2], completion(usages));
  return 0;
}
