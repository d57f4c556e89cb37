// Usage: golden_with COMPILER PATH...
// As `devsc test`, with another program in the place of devsc.
#include "golden/suite.h"

#include <thread>

int main(int argc, char** argv) {
  if (argc < 3)
    return 2;
  const std::vector<std::string> paths(argv + 2, argv + argc);
  return devsc::golden::run_suite(paths, {.compiler = argv[1], .jobs = std::thread::hardware_concurrency()}, stdout)
             ? 0
             : 1;
}
