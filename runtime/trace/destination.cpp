#include "trace/destination.h"

#include "collections/value.h"
#include "kernel/network.h"
#include "segment/segment_writer.h"
#include "text/format.h"
#include "text/json.h"

namespace devs {

Destination::Destination(const Simulation& simulation, const Posting& posting)
    : contents_(posting.contents), carried_(posting.delay->contents->fields),
      is_birth_(posting.delay->action == DelayInfo::Action::New) {
  const Network& network = simulation.network();
  const DelayInfo& delay = *posting.delay;
  const auto take_field = [&] {
    --carried_.size;
    return field_of(contents_, carried_.data++->offset);
  };
  const bool is_own_output = delay.declaration == 0;
  const std::uint32_t number =
      is_own_output ? network.instances[posting.holder].group : network.find_group(posting.holder, delay.declaration);
  const Group& group = network.groups[number];
  if (is_own_output)
    path = network.instance_path(posting.holder);
  else if (network.program.declarations[delay.declaration].birth)
    path = network.member_path(group, take_field());
  else
    path = network.path({.group = number, .element = posting.target - group.first});

  if (delay.action != DelayInfo::Action::Send) {
    port = is_birth_ ? "(new)" : "(delete)";
    return;
  }
  const ModelInfo& model = network.model_of(group);
  const PortInfo& info = (is_own_output ? model.outputs : model.inputs)[delay.port];
  append_port(port, info, info.is_array ? *static_cast<const std::int64_t*>(take_field()) : 0);
}

void Destination::append_value(std::string& out, std::int64_t ticks_per_second) const {
  if (is_birth_)
    append_fields(out, carried_, contents_, ticks_per_second);
  else if (carried_.size != 0)
    devs::append_value(out, *carried_[0].type, field_of(contents_, carried_[0].offset), ticks_per_second);
}

void Destination::append_json(std::string& out, std::int64_t ticks_per_second) const {
  if (is_birth_)
    append_json_fields(out, carried_, contents_, ticks_per_second);
  else if (carried_.size != 0)
    devs::append_json(out, *carried_[0].type, field_of(contents_, carried_[0].offset), ticks_per_second);
  else
    out += "null";
}

} // namespace devs
