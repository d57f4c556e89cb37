#include "system/system_files.h"

#include "base/descriptor.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <fcntl.h>

namespace devs {
namespace {

std::string_view take_until(char mark, std::string_view& text) {
  const std::string_view taken = text.substr(0, text.find(mark));
  text.remove_prefix(std::min(taken.size() + 1, text.size()));
  return taken;
}

} // namespace

std::string system_file(const std::string& path) {
  const Descriptor file(open(path.c_str(), O_RDONLY | O_CLOEXEC));
  std::array<char, 4096> bytes{};
  return {bytes.data(),
          static_cast<std::size_t>(std::max<ssize_t>(read(file.number(), bytes.data(), bytes.size()), 0))};
}

std::optional<std::uint64_t> number_after(std::string_view label, std::string_view text) {
  const std::size_t at = text.find(label);
  if (at == std::string_view::npos)
    return std::nullopt;
  text.remove_prefix(std::min(text.find_first_not_of(" \t", at + label.size()), text.size()));
  std::uint64_t number = 0;
  if (std::from_chars(text.begin(), text.end(), number).ec != std::errc())
    return std::nullopt;
  return number;
}

std::vector<std::string> control_groups(const std::string& controller, const std::string& root) {
  const std::string listing = system_file(root + "/proc/self/cgroup"), wanted = "," + controller + ",";
  std::vector<std::string> folders;
  for (std::string_view lines = listing; !lines.empty();) {
    std::string_view group = take_until('\n', lines); // such as `3:cpu,cpuacct:/jobs/mine` or `0::/jobs/mine`
    take_until(':', group);
    const std::string controllers(take_until(':', group));
    if (!controllers.empty() && ("," + controllers + ",").find(wanted) == std::string::npos)
      continue;
    folders.push_back(root + "/sys/fs/cgroup" + (controllers.empty() ? "/" : "/" + controller + "/"));
    for (take_until('/', group); !group.empty();)
      folders.push_back(folders.back() + std::string(take_until('/', group)) + "/");
  }
  return folders;
}

} // namespace devs
