#include "driver/command.h"

#include <algorithm>

namespace devsc::driver {

std::vector<std::string> Option::spellings() const {
  std::vector<std::string> result;
  for (std::size_t start = 0; start < names.size();) {
    const auto end = std::min(names.find(',', start), names.size());
    result.push_back(names.substr(start, end - start));
    start = end + 1;
  }
  return result;
}

Option& Usage::add(const std::string& declaration, Option::Target target, std::string help) {
  const auto space = declaration.find(' ');
  return options.emplace_back(Option{.names = declaration.substr(0, space),
                                     .value_name = space == std::string::npos ? "" : declaration.substr(space + 1),
                                     .target = target,
                                     .help = std::move(help)});
}

} // namespace devsc::driver
