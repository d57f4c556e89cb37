#include "experiment/design.h"

namespace devs {
namespace {

constexpr std::size_t design_keys = 6;

void pack_sweeps(Packer& out, const Plan& plan, bool with_options) {
  out.array(plan.sweeps.size());
  for (const Sweep& sweep : plan.sweeps) {
    out.array(3).array(sweep.parameters.size());
    for (const std::uint32_t parameter : sweep.parameters)
      out.text(plan.program.parameters[parameter].name);
    out.texts(sweep.columns).array(sweep.choices.size());
    for (const Sweep::Choice& choice : sweep.choices) {
      out.array(3).array(choice.values.size());
      for (std::size_t index = 0; index < choice.values.size(); ++index) {
        out.array(choice.values[index] ? 1 : 0);
        if (choice.values[index])
          ValuePacker().pack(out, *plan.program.parameters[sweep.parameters[index]].type, choice.values[index]);
      }
      out.texts(choice.labels).text(with_options ? choice.options : "");
    }
  }
}

Sweep::Choice unpack_choice(Unpacker& in, const Sweep& sweep, Plan& plan) {
  Sweep::Choice choice;
  in.array(3).array(sweep.parameters.size());
  for (const std::uint32_t parameter : sweep.parameters) {
    const TypeInfo& type = *plan.program.parameters[parameter].type;
    choice.values.push_back(in.array() != 0 ? plan.values.emplace_back(ValueUnpacker(plan.pool).unpack(in, type)).data()
                                            : nullptr);
  }
  choice.labels = in.texts();
  choice.options = in.text();
  require_sound(choice.labels.size() == sweep.columns.size(), "a point lacks its labels");
  return choice;
}

} // namespace

std::string pack_design(const Plan& plan) {
  Packer out;
  out.map(design_keys).text("seed").natural(plan.seed).text("first_replication").natural(plan.first_replication);
  out.text("replications").natural(plan.replications).text("precision");
  if (const std::optional<Precision>& precision = plan.precision)
    out.array(3).real(precision->half_width).boolean(precision->is_relative).real(precision->unit);
  else
    out.nil();
  pack_sweeps(out.text("options").text(plan.shared_options).text("sweeps"), plan, true);
  return std::string(out.packed());
}

Design::Design(std::string_view packed) {
  Unpacker in(packed);
  seed = in.map(design_keys).key("seed").natural();
  first_replication = in.key("first_replication").below(std::uint64_t{INT64_MAX} + 1);
  replications = in.key("replications").below(std::uint64_t{INT64_MAX} + 1);
  require_sound(first_replication != 0 && replications != 0, "it has no replications");
  if (!in.key("precision").nil())
    precision = {.half_width = in.array(3).real(), .is_relative = in.boolean(), .unit = in.real()};
  shared_options = in.key("options").text();
  sweeps = in.key("sweeps").skip();
  Unpacker(sweeps).array();
}

void Design::give_sweeps(Plan& plan) const {
  Unpacker in(sweeps);
  for (std::size_t left = in.array(); left > 0; --left) {
    Sweep& sweep = plan.sweeps.emplace_back();
    sweep.parameters.resize(in.array(3).array());
    for (std::uint32_t& parameter : sweep.parameters)
      parameter = unpack_parameter(in, plan.program);
    sweep.columns = in.texts();
    for (std::size_t choices = in.array(); choices > 0; --choices)
      sweep.choices.push_back(unpack_choice(in, sweep, plan));
    require_sound(!sweep.choices.empty(), "a sweep has no values");
  }
}

bool Design::has_sweeps_of(const Plan& plan) const {
  Plan saved(plan.program, plan.sources);
  give_sweeps(saved);
  Packer own, others;
  pack_sweeps(own, saved, false);
  pack_sweeps(others, plan, false);
  return own.packed() == others.packed();
}

} // namespace devs
