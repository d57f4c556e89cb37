#include "split/stamps.h"

#include "collections/ordered_bytes.h"
#include "delays/post_office.h"
#include "kernel/observers.h"
#include "kernel/population.h"

namespace devs {
namespace {

void append_observer(const Context& context, std::string& out) {
  const Observer& observer = context.observers->current();
  out += observer.member == none ? '\0' : '\1';
  if (observer.member == none)
    return append_ordered(out, observer.order);
  std::string within;
  append_ordered(out, context.population->locate({.group = context.network->members[observer.member].group}, within));
  out += within;
}

void append_order_in_phase(const Part& part, std::string& out) {
  const Context& context = *part.context;
  switch (context.phase) {
  case Phase::Build:
  case Phase::Inputs:
    return append_ordered(out, part.claims);
  case Phase::FirstMembers:
  case Phase::Births:
    out += part.cause;
    return;
  case Phase::Outputs:
  case Phase::Rows:
  case Phase::Transitions:
    if (context.current)
      append_position(context, *context.current, out);
    return;
  case Phase::Letters: {
    const Letter& letter = static_cast<const PostOffice*>(context.post)->arriving();
    append_ordered(out, static_cast<std::uint64_t>(letter.sent));
    append_ordered(out, letter.timed.id);
    out += letter.lineage_bytes();
    return;
  }
  case Phase::Observers:
    return append_observer(context, out);
  }
}

} // namespace

std::string stamp_before(Time time) {
  std::string stamp;
  append_ordered(stamp, static_cast<std::uint64_t>(time));
  return stamp;
}

std::string stamp_of(const Part& part, Phase phase) {
  std::string stamp = stamp_before(part.context->now);
  append_ordered(stamp, phase == Phase::Observers ? UINT64_MAX : *part.steps_in_instant);
  stamp += static_cast<char>(phase);
  stamp += static_cast<char>(part.context->phase);
  append_order_in_phase(part, stamp);
  return stamp;
}

void append_position(const Context& context, const Component& component, std::string& out) {
  const Network& network = *context.network;
  const bool is_fixed = component.id < network.fixed_count;
  std::string within = is_fixed ? "\xff" : "";
  append_ordered(out, is_fixed ? component.id : context.population->locate(network.place_of(component.id), within));
  out += within;
}

} // namespace devs
