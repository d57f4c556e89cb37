#include "kernel/fault.h"

#include "text/format.h"

namespace devs {

std::string Loop::rule() const {
  std::string text = "a zero-time loop: more than " + std::to_string(max_steps) + " steps in one instant";
  for (std::size_t index = 0; index < named.size(); ++index)
    text += (index == 0 ? ", taken by " : ", ") + named[index].second;
  if (count > named.size())
    text += " and " + std::to_string(count - named.size()) + " more";
  return text + " (if the instant really needs so many, raise --max-steps)";
}

std::string place_of(const Site& site) { return std::string(site.file) + ":" + std::to_string(site.line); }

std::string describe(const Fault& fault, std::int64_t ticks_per_second) {
  std::string text;
  if (fault.site)
    text = place_of(*fault.site) + ":" + std::to_string(fault.site->column) + ": ";
  text += fault.kind == Fault::Kind::Limit ? "limit reached" : "illegal state";
  text += " at time ";
  append_time(text, fault.time, ticks_per_second);
  text += " in " + fault.path + ": " + fault.rule + "\n";
  if (fault.site)
    text += "  " + std::to_string(fault.site->line) + " | " + fault.site->line_text + "\n";
  text += fault.processes;
  if (!fault.state.empty())
    text += "  state: " + fault.state + "\n";
  return text;
}

} // namespace devs
