// Usage: bench_proofs MODEL
// Prints the seconds that proofs and lints add to a compile, their processor time, and the number of obligations.

#include "check/check.h"
#include "host/loader.h"
#include "review/review.h"

#include <fmt/core.h>

#include <chrono>
#include <ctime>
#include <functional>

int main(int argc, char** argv) {
  using namespace devsc;
  if (argc != 2)
    return 2;
  source::SourceSet sources;
  source::Diagnostics diagnostics;
  host::FileLoader loader(sources);
  const source::FileId file = loader.load(argv[1]);
  const ir::Program program = check::check(sources, file, {.loader = std::ref(loader)}, diagnostics);
  if (diagnostics.has_errors())
    return 1;
  const auto began = std::chrono::steady_clock::now();
  const std::clock_t cpu_began = std::clock();
  const std::size_t obligations = review::review(program, sources, file, {}, diagnostics).findings.size();
  const std::chrono::duration<double> took = std::chrono::steady_clock::now() - began;
  fmt::print("{} {} {}\n", took.count(), static_cast<double>(std::clock() - cpu_began) / CLOCKS_PER_SEC, obligations);
}
