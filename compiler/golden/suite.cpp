#include "golden/suite.h"

#include "golden/judge.h"

#include <atomic>
#include <fmt/core.h>
#include <future>
#include <thread>

namespace devsc::golden {

bool run_suite(std::span<const std::string> paths, const Settings& settings, void (*report)(std::string_view text)) {
  const auto files = host::find_sources(paths);
  std::vector<std::promise<Verdict>> verdicts(files.size());
  std::atomic<std::size_t> next = 0;
  std::vector<std::jthread> workers;
  while (workers.size() < std::min<std::size_t>(settings.jobs, files.size()))
    workers.emplace_back([&](const std::stop_token& stop) {
      for (auto i = next++; i < files.size() && !stop.stop_requested(); i = next++)
        verdicts[i].set_value(judge(files[i], settings));
    });

  int passed = 0;
  int failed = 0;
  for (auto& promised : verdicts) {
    const Verdict verdict = promised.get_future().get();
    passed += verdict.kind == Verdict::Kind::Passed;
    failed += verdict.kind == Verdict::Kind::Failed;
    report(verdict.report);
  }
  if (passed + failed == 0)
    report("no test found: a test is a .devs file with a `// run:`, `// error:` or `// warning:` directive\n");
  report(fmt::format("{} passed, {} failed\n", passed, failed));
  return passed > 0 && failed == 0;
}

} // namespace devsc::golden
