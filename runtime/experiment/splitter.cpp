#include "experiment/splitter.h"

#include "experiment/wire.h"

#include <algorithm>
#include <exception>

namespace devs {

bool all_succeed(Ranks& ranks, const std::function<void()>& work) {
  std::exception_ptr failure;
  try {
    work();
  } catch (...) {
    failure = std::current_exception();
  }
  std::vector<std::string> failures(ranks.size(), failure ? encode_failure(failure, ranks.rank()) : "");
  ranks.exchange(failures);
  const auto first = std::ranges::find_if_not(failures, &std::string::empty);
  if (ranks.rank() == 0 && failure)
    std::rethrow_exception(failure);
  if (ranks.rank() == 0 && first != failures.end())
    decode_result(*first);
  return first == failures.end();
}

} // namespace devs
