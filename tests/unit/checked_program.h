#pragma once

#include "check/check.h"
#include "source/render.h"

#include <catch2/catch.hpp>

#include <string>

/// The IR of a source that has no imports and must have no errors.
inline devsc::ir::Program checked_program(const std::string& text) {
  devsc::source::SourceSet sources;
  devsc::source::Diagnostics diagnostics;
  devsc::ir::Program program = devsc::check::check(sources, sources.add("test.devs", text), {}, diagnostics);
  INFO(render(diagnostics, sources));
  REQUIRE_FALSE(diagnostics.has_errors());
  return program;
}
