#include "processes/phrases.h"

#include "collections/value.h"
#include "text/format.h"

#include <utility>

namespace devs {

std::string counted(std::size_t count, std::string_view one, std::string_view many) {
  return std::to_string(count).append(" ").append(count == 1 ? one : many);
}

std::string seconds_text(const SchedulerView& scheduler, Time time) {
  std::string text;
  append_time(text, time, scheduler.ticks_per_second);
  return text + " s";
}

std::string process_text(const SchedulerView& scheduler, std::int64_t process) {
  constexpr std::size_t longest = 300;
  const ProcessArguments arguments = scheduler.arguments(process);
  std::string text;
  try {
    append_fields(text, arguments.fields, arguments.frame, scheduler.ticks_per_second);
    text.pop_back();
  } catch (const LimitReached&) { // NOLINT(bugprone-empty-catch): only the start of the text is shown
  }
  text.erase(0, 1); // parentheses take the place of the braces
  return scheduler.kind(process).name + ("(" + cut_after(std::move(text), longest) + ")");
}

std::string units_text(const SchedulerView& scheduler, const std::vector<Units>& units) {
  return some_of(units.size(), [&](std::size_t index) {
    const std::int64_t amount = units[index].amount;
    return scheduler.resource_name(units[index].resource) + (amount == 1 ? "" : "(" + std::to_string(amount) + ")");
  });
}

std::string request_text(const SchedulerView& scheduler, std::int64_t process) {
  const Needs needs = scheduler.needs(scheduler.processes["awaited"][process]);
  std::string text = units_text(scheduler, needs.required);
  if (!needs.alternatives.empty())
    text.append(text.empty() ? "any of (" : ", any of (").append(units_text(scheduler, needs.alternatives)) += ')';
  return text;
}

std::string suspension_text(const SchedulerView& scheduler, std::int64_t process) {
  switch (scheduler.activity(process)) {
  case Activity::Asking:
    return "seize " + request_text(scheduler, process);
  case Activity::Watching:
    return "wait until";
  case Activity::Receiving:
    return "receive";
  case Activity::Joining:
    return "together";
  case Activity::Ended:
  case Activity::Running:
  case Activity::Ready:
  case Activity::Waiting:
    break;
  }
  return "wait";
}

} // namespace devs
