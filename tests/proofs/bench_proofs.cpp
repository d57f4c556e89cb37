// Usage: bench_proofs PATH...
// For each model, the processor time that proofs and lints add to a compile, beside that of parsing and checking.

#include "check/check.h"
#include "host/files.h"
#include "host/loader.h"
#include "review/review.h"

#include <fmt/core.h>

#include <ctime>
#include <functional>

namespace {

double seconds_since(std::clock_t start) { return static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC; }

} // namespace

int main(int argc, char** argv) {
  using namespace devsc;
  const std::vector<std::string> paths(argv + 1, argv + argc);
  fmt::print("check_seconds,prove_seconds,ratio,obligations,model\n");
  for (const host::Path& path : host::find_sources(paths)) {
    source::SourceSet sources;
    source::Diagnostics diagnostics;
    host::FileLoader loader(sources);
    const source::FileId file = loader.load(path);
    const std::clock_t began = std::clock();
    const ir::Program program = check::check(sources, file, {.loader = std::ref(loader)}, diagnostics);
    const double checking = seconds_since(began);
    if (diagnostics.has_errors())
      continue;
    const std::size_t obligations = review::review(program, file, false, diagnostics).findings.size();
    const double proving = seconds_since(began) - checking;
    fmt::print("{:.3f},{:.3f},{:.1f},{},{}\n", checking, proving, proving / checking, obligations, path.string());
  }
}
