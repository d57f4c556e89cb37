#pragma once

#include "check/check.h"

#include <map>
#include <string>
#include <vector>

/// The result of checking a text. Imports come from `files`, where a standard library has its bare name.
struct Checked {
  explicit Checked(std::string text, const std::map<std::string, std::string>& files = {},
                   std::optional<std::string> top = {});

  /// The code of each diagnostic, with spaces between.
  std::string codes() const;
  std::string rendered() const;

  devsc::source::SourceSet sources;
  std::vector<devsc::source::Diagnostic> diagnostics;
  std::vector<devsc::check::NameUse> names;
  devsc::ir::Program program;
  bool passed = false;
};
