#include "processes/faults.h"

#include "collections/value.h"
#include "processes/phrases.h"

#include <algorithm>
#include <numeric>
#include <set>

namespace devs {
namespace {

std::string running_process_lines(const SchedulerView& scheduler, Fault::Kind kind) {
  const std::int64_t process = scheduler.integer("running");
  if (!scheduler.processes.has(process) || scheduler.activity(process) == Activity::Ended)
    return "";
  std::string text;
  std::size_t calls = 0;
  // In a loop the process has not gone on yet, so `calling` is still another's.
  const bool has_calls = scheduler.info.calls.size != 0 && kind != Fault::Kind::ZeroTimeLoop;
  for (std::int64_t call = has_calls ? scheduler.integer("calling") : no_call; call != no_call;
       call = scheduler.info.calls[call].outer)
    if (const ProcessCallInfo& info = scheduler.info.calls[call]; ++calls <= most_named)
      text += std::string("  in ") + info.callee + ", called at " + place_of(*info.site) + "\n";
  if (calls > most_named)
    text += "  in " + counted(calls - most_named, "more call", "more calls") + "\n";
  const bool is_running = scheduler.activity(process) == Activity::Running;
  return text + "  in process " + process_text(scheduler, process) +
         (is_running ? ", which has run since " : ", which is at ") + place_of(*scheduler.point(process).site) + "\n";
}

std::string crowd_line(const SchedulerView& scheduler) {
  constexpr std::int64_t crowd = 1000;
  std::vector<std::int64_t> counts(scheduler.info.kinds.size);
  for (std::int64_t process = 0; process < scheduler.processes.size(); ++process)
    if (scheduler.activity(process) != Activity::Ended)
      ++counts[scheduler.point(process).kind];
  const std::int64_t all = std::reduce(counts.begin(), counts.end());
  if (all < crowd)
    return "";
  const auto most = std::ranges::max_element(counts);
  return "  under way: " + std::to_string(all) + " processes, of which " + std::to_string(*most) + " are `" +
         scheduler.info.kinds[most - counts.begin()].name + "`\n";
}

} // namespace

std::string explain_fault(const SchedulerView& scheduler, Fault::Kind kind) {
  return running_process_lines(scheduler, kind) + (kind == Fault::Kind::Illegal ? "" : crowd_line(scheduler));
}

std::string loop_members(const SchedulerView& scheduler) {
  const Table looping = scheduler.table("looping");
  std::set<std::int64_t> distinct;
  for (std::int64_t turn = 0; turn < looping.size(); ++turn)
    distinct.insert(load_integer(looping.row_type(), looping.row(turn)));
  const std::vector<std::int64_t> points(distinct.begin(), distinct.end());
  return some_of(points.size(), [&](std::size_t index) {
    const PointInfo& point = scheduler.info.points[points[index] - 1];
    return scheduler.info.kinds[point.kind].name + (" at " + place_of(*point.site));
  });
}

} // namespace devs
