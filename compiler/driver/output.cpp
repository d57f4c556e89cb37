#include "driver/output.h"

#include "source/render.h"

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <fmt/core.h>
#include <unistd.h>

namespace devsc::driver {
namespace {

std::string_view environment(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

bool errors_in_colour() {
  return isatty(STDERR_FILENO) != 0 && environment("NO_COLOR").empty() && environment("TERM") != "dumb";
}

bool put(std::FILE* stream, std::string_view text) {
  return std::fwrite(text.data(), 1, text.size(), stream) == text.size() && std::fflush(stream) == 0;
}

} // namespace

void print_result(std::string_view text) {
  if (!put(stdout, text))
    throw host::Failure("cannot write to standard output", errno);
}

void print_error(std::string_view message) {
  put(stderr, fmt::format("devsc: {} {}\n", errors_in_colour() ? "\033[1;31merror:\033[0m" : "error:", message));
}

void print_diagnostics(const source::Diagnostics& diagnostics, const source::SourceSet& sources) {
  put(stderr, source::render(diagnostics, sources, {.colour = errors_in_colour()}));
}

std::vector<host::Path> source_paths(const source::SourceSet& sources) {
  std::vector<host::Path> paths;
  paths.reserve(sources.size());
  for (std::uint32_t id = 0; id < sources.size(); ++id)
    paths.emplace_back(sources.file(source::FileId{id}).name());
  return paths;
}

void protect_inputs(const std::string& destination, std::span<const host::Path> inputs) {
  std::error_code missing;
  const bool is_model = std::filesystem::canonical(destination, missing).extension() == ".devs";
  if (is_model ||
      std::any_of(inputs.begin(), inputs.end(), [&](const auto& input) { return host::same_file(destination, input); }))
    throw host::Failure(
        fmt::format("will not overwrite the source file {}; choose another name for the output", destination));
}

void write_result(const std::string& destination, std::string_view bytes, std::span<const host::Path> inputs,
                  host::FileKind kind) {
  if (destination == "-") {
    print_result(bytes);
    return;
  }
  protect_inputs(destination, inputs);
  host::write_file(destination, bytes, kind);
}

} // namespace devsc::driver
