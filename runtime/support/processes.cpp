#include "collections/value.h"
#include "devs/calls.h"
#include "kernel/context.h"
#include "kernel/reporter.h"
#include "kernel/violation.h"
#include "processes/events.h"
#include "processes/faults.h"
#include "processes/pending.h"

#include <string>

namespace devs {
namespace {

class SchedulerInspector final : public ProcessInspector {
public:
  std::string explain(const ProgramInfo& program, const Component& component, Fault::Kind kind) const override {
    return explain_fault({program, component}, kind);
  }

  void read_resources(const ProgramInfo& program, const Component& component,
                      std::vector<ResourceCounts>& resources) const override {
    update_counts({program, component}, resources);
  }

  Claims claims(const ProgramInfo& program, const ProcessEvent& event) const override {
    return claims_of({program, event.component}, static_cast<std::int64_t>(event.row));
  }

  RequestWarnings warnings(const Simulation& simulation, RunEnd end) const override {
    return warn_of_pending_requests(simulation, end);
  }
};

} // namespace

const ProcessInspector* devs_process_inspector() {
  static constexpr SchedulerInspector inspector;
  return &inspector;
}

void devs_trace_process(Context* context, std::int64_t process, bool has_begun) {
  context->reporter->process_changed(event_of(*context, process, has_begun));
}

void devs_fail_in_a_loop(Context* context) {
  throw ZeroTimeLoop("a zero-time loop: processes go on more than " + std::to_string(context->most_turns) +
                     " times in one transition, lately " + loop_members({*context->program, *context->current}) +
                     " (if it really needs so many, raise --max-steps)");
}

void devs_fail_with_too_many(std::int64_t most) {
  throw LimitReached("more than " + std::to_string(most) + " processes are under way at once");
}

} // namespace devs
