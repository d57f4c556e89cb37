// Usage: golden_with COMPILER PATH...
// As `devsc test`, with another program in the place of devsc.
#include "golden/suite.h"
#include "system/cores.h"

#include <iostream>

int main(int argc, char** argv) {
  if (argc < 3)
    return 2;
  const std::vector<std::string> paths(argv + 2, argv + argc);
  const auto report = [](std::string_view text) { std::cout << text; };
  // The limit only guards against a hang, and the sanitized runtime is tens of times slower than the real one.
  const devsc::golden::Settings settings{
      .compiler = argv[1], .jobs = devs::available_cores(), .time_limit = std::chrono::minutes(5)};
  return devsc::golden::run_suite(paths, settings, report) ? 0 : 1;
}
