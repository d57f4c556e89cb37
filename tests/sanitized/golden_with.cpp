// Usage: golden_with COMPILER PATH...
// As `devsc test`, with another program in the place of devsc.
#include "golden/suite.h"

#include <iostream>
#include <thread>

int main(int argc, char** argv) {
  if (argc < 3)
    return 2;
  const std::vector<std::string> paths(argv + 2, argv + argc);
  const auto report = [](std::string_view text) { std::cout << text; };
  return devsc::golden::run_suite(paths, {.compiler = argv[1], .jobs = std::thread::hardware_concurrency()}, report)
             ? 0
             : 1;
}
