#include "codegen/program_info.h"

#include "codegen/backend.h"
#include "codegen/coupled_body.h"
#include "codegen/direct_step.h"
#include "codegen/dispatch.h"
#include "codegen/entry_points.h"
#include "codegen/equations.h"
#include "codegen/facts.h"
#include "codegen/image.h"
#include "codegen/large_values.h"
#include "codegen/outputs.h"
#include "codegen/parts.h"
#include "codegen/process_info.h"
#include "codegen/routing.h"
#include "codegen/statistics.h"
#include "codegen/transitions.h"

#include <algorithm>

namespace devsc::codegen {
namespace {

using Constants = std::vector<llvm::Constant*>;

class ProgramDescriber {
public:
  explicit ProgramDescriber(Unit& unit)
      : unit_(unit), program_(unit.program), plan_(unit.plan), direct_senders_(direct_senders(unit)),
        prefetches_(unit.options.optimization >= 2 && !unit.economizes && !plan_.is_always_tiny) {}

  llvm::Constant* describe() {
    using Info = devs::ProgramInfo;
    Image<Info> info(unit_);
    info->ticks_per_second = program_.ticks_per_second;
    Constants models;
    for (const ir::ModelId id : plan_.models)
      models.push_back(model(id));
    info.slice(&Info::models, models);
    info.slice(&Info::declarations, declarations());
    info.slice(&Info::parameters, parameters());
    info.raw_slice(&Info::route_kinds, route_kinds());
    info.slice(&Info::delays, delays());
    info.raw_slice(&Info::sources, unit_.options.sources);
    info->arguments_size = argument_offsets(unit_).back();
    info->constants_size = plan_.constants_size;
    info->bag_order_matters = bag_order_matters_;
    info->prints = plan_.prints;
    info->may_idle = plan_.may_idle;
    info->has_observers = plan_.has_observers;
    info->is_always_tiny = plan_.is_always_tiny;
    info->needs_route_details = needs_route_details_;
    if (!plan_.births.empty())
      info.point(&Info::make_population, unit_.support(ABI(devs_make_population)));
    if (!plan_.delays.empty())
      info.point(&Info::make_post, unit_.support(ABI(devs_make_post)));
    if (unit_.may_split()) {
      info.point(&Info::splitter, splitter_function(unit_));
      info.point(&Info::split_obstacle, split_obstacle(unit_));
    }
    info.point(&Info::make_constants, constants_function(unit_));
    info.point(&Info::build, build_function(unit_));
    info.point(&Info::run_outputs, unit_.support(ABI(devs_run_outputs)));
    info.point(&Info::run_transitions, unit_.support(ABI(devs_run_transitions)));
    if (plan_.is_always_tiny && direct_senders_.size() == plan_.records.size() && !unit_.economizes)
      for (const auto general : {ABI(devs_run_outputs), ABI(devs_run_transitions)})
        unit_.support(general)->addFnAttr(seldom_run);
    if (!direct_senders_.empty())
      info.point(&Info::run_direct_steps, define_direct_steps(unit_, direct_senders_));
    return info.constant();
  }

private:
  llvm::Constant* model(ir::ModelId id) {
    using Info = devs::ModelInfo;
    const ir::Model& model = program_.models[id];
    Image<Info> info(unit_);
    info.point(&Info::name, unit_.text(model.name));
    info.point(&Info::doc, unit_.text(model.doc));
    info->is_atomic = model.atomic() != nullptr;
    info->is_classic = model.classic;
    for (const bool is_output : {false, true}) {
      Constants ports;
      for (std::uint32_t index = 0; index < (is_output ? model.outputs : model.inputs).size(); ++index)
        ports.push_back(port({.model = id, .is_output = is_output, .port = index}));
      info.slice(is_output ? &Info::outputs : &Info::inputs, ports);
    }
    if (model.atomic())
      add_record(info, id);
    else
      info->has_statistics =
          contains_statement(program_, program_.functions[model.coupled()->body].body, ir::StmtKind::Watch);
    return info.constant();
  }

  /// Running λ and its couplings ahead of time must neither show nor take long. A loop that emits in every round is
  /// worth it with families, where each message would wait twice for memory: for its key, and for its receiver.
  bool may_rehearse(ir::ModelId id) const {
    return !plan_.prints && !plan_.has_heavy_couplings && !unit_.debug &&
           (!plan_.heavy_outputs.contains(id) ||
            (!plan_.births.empty() && emits_steadily(program_, *program_.models[id].atomic()->output)));
  }

  void add_record(Image<devs::ModelInfo>& info, ir::ModelId id) {
    using Info = devs::ModelInfo;
    const ir::Atomic& atomic = *program_.models[id].atomic();
    const RecordLayout& record = plan_.records.at(id);
    const Lifespans lifespans = possible_lifespans(program_, atomic);
    info->may_wait = lifespans.positive;
    info->has_fixed_lifespan = lifespans.is_fixed;
    if (prefetches_ && atomic.output && may_rehearse(id))
      info.point(&Info::find_receivers, receivers_function(unit_, id));
    info->has_direct_step = direct_senders_.contains(id);
    if (record.awake_offset != 0)
      info.point(&Info::count_awake, awake_function(unit_, id));
    info->record_size = record.size;
    info->last_offset = record.last_offset;
    info->stream_offset = record.stream_offset;
    info->key_offset = record.key_offset;
    info->meters_offset = record.meters_offset;
    info.raw_slice(&Info::inboxes, record.inbox_extents);

    Constants parameters, fields, state;
    for (std::size_t index = 0; index < atomic.members.size(); ++index) {
      const ir::Member& member = atomic.members[index];
      const bool is_parameter = member.role == ir::Member::Role::Parameter;
      if (member.role == ir::Member::Role::Derived || (is_parameter && !plan_.models_within_families.contains(id)))
        continue;
      Image<devs::FieldInfo> field(unit_);
      field->variant = devs::every_variant;
      field.point(&devs::FieldInfo::name, unit_.text(member.name));
      field.point(&devs::FieldInfo::type, unit_.type_info(member.type, id, record.members[index].size));
      field->offset = record.members[index].offset;
      (is_parameter ? parameters : state).push_back(field.constant());
      if (!is_parameter && !member.is_hidden)
        fields.push_back(state.back());
    }
    const Constants statistics = statistics_of(id, record, atomic);
    info.slice(&Info::parameters, parameters);
    info.slice(&Info::fields, fields);
    info.slice(&Info::state, state);
    info.slice(&Info::statistics, statistics);
    info->has_statistics = !statistics.empty();
    if (atomic.processes)
      info.point(&Info::processes, describe_processes(unit_, id));
    if (atomic.equations)
      info.point(&Info::equations, describe_equations(unit_, id));
    if (plan_.heavy_outputs.contains(id))
      info.point(&Info::run_output, output_function(unit_, id));
  }

  Constants statistics_of(ir::ModelId id, const RecordLayout& record, const ir::Atomic& atomic) {
    const auto resources =
        atomic.processes ? std::span<const ir::Resource>(atomic.processes->resources) : std::span<const ir::Resource>();
    Constants all;
    const auto add = [&]<class Statistic>(const Statistic& statistic) {
      Image<devs::StatisticInfo> info =
          describe_statistic(unit_, statistic.name, statistic.is_array, statistic.index_enum.value_or(ir::int_type));
      info->is_watch = std::is_same_v<Statistic, ir::Watch>;
      info->is_resource = std::is_same_v<Statistic, ir::Resource>;
      if constexpr (std::is_same_v<Statistic, ir::Watch>) {
        info->is_time = program_.functions[statistic.value].result == ir::time_type;
        info.point(&devs::StatisticInfo::feed, atomic_feed(unit_, id, &statistic - atomic.watches.data()));
      }
      if constexpr (std::is_same_v<Statistic, ir::Tally>)
        info->is_time = records_times(program_, id, &statistic - atomic.tallies.data());
      info->place = resources.empty() ? 0 : statistic.span.begin;
      info->size_offset = statistic.is_array ? record.members[statistic.size_member].offset : 0;
      if constexpr (!std::is_same_v<Statistic, ir::Tally>)
        info->low_offset = statistic.is_array ? record.members[statistic.low_member].offset : 0;
      all.push_back(info.constant());
    };
    std::ranges::for_each(atomic.watches, add);
    std::ranges::for_each(atomic.tallies, add);
    std::ranges::for_each(resources, add);
    return all;
  }

  llvm::Constant* port(PortRef ref) {
    using Info = devs::PortInfo;
    const ir::Port& port = ref.in(program_);
    Image<Info> info(unit_);
    info.point(&Info::name, unit_.text(port.name));
    info.point(&Info::doc, unit_.text(port.doc));
    info.point(&Info::type, unit_.type_info(port.outer_type()));
    if (port.widened)
      info.point(&Info::bounded_type, unit_.type_info(port.type, ref.model));
    info->is_array = port.is_array;
    info->is_resumed = plan_.routes.is_resumed(ref);

    const bool is_atomic = program_.models[ref.model].atomic() != nullptr;
    const bool is_top_input = ref.model == program_.top && !ref.is_output;
    if (is_top_input || (ref.is_output && plan_.heavy_outputs.contains(ref.model)))
      info.point(&Info::send, send_from_runtime(unit_, ref, Sending::Deliver));
    if (is_top_input && unit_.may_split())
      info.point(&Info::enter, send_from_runtime(unit_, ref, Sending::Enter));
    if (is_top_input || info->is_resumed || (is_atomic && ref.is_output)) {
      const std::set<std::uint32_t> kinds = plan_.routes.kinds_from(ref);
      needs_route_details_ |= plan_.routes.needs_details(kinds);
      info->route_kind = kinds.empty() ? 0 : *kinds.begin();
    }
    if (!is_atomic)
      return info.constant();

    const RecordLayout& record = plan_.records.at(ref.model);
    info->size_offset = port.is_array ? record.members[port.size_member].offset : 0;
    if (ref.is_output) {
      info->route_offset = record.route_offsets[ref.port];
    } else {
      info->route_kind = plan_.routes.kind_of(ref);
      bag_order_matters_ |= record.inboxes[ref.port].form != Inbox::Form::Folded && port.type != ir::signal_type;
    }
    return info.constant();
  }

  Constants declarations() {
    using Info = devs::DeclarationInfo;
    const auto describe = [&](const std::string& name, ir::ModelId model, std::size_t index_count) {
      Image<Info> info(unit_);
      info.point(&Info::name, unit_.text(name));
      info->model = plan_.model_numbers.at(model);
      info->index_count = index_count;
      return info;
    };
    Constants all{describe(program_.models[*program_.top].name, *program_.top, 0).constant()};
    for (const ir::ComponentId id : plan_.declarations) {
      const ir::Component& component = program_.components[id];
      Image<Info> info = describe(component.name, component.model, component.dimensions.size());
      info->place = component.span.begin;
      if (component.key) {
        info.point(&Info::birth, unit_.type_info(plan_.births.at(id)));
        info.point(&Info::make, member_function(unit_, id));
      }
      all.push_back(info.constant());
    }
    return all;
  }

  Constants delays() {
    using Info = devs::DelayInfo;
    using Action = ir::Coupling::Action;
    Constants all(plan_.delays.size());
    std::vector<std::pair<ir::CouplingId, Delay>> in_order(plan_.delays.begin(), plan_.delays.end());
    std::ranges::sort(in_order, {}, [&](const auto& entry) {
      return std::pair(program_.couplings[entry.first].to.span, entry.first);
    });
    std::map<std::pair<ir::ModelId, std::uint32_t>, std::uint32_t> ordinals; // by line
    for (const auto& [id, delay] : in_order) {
      const ir::Coupling& coupling = program_.couplings[id];
      Image<Info> info(unit_);
      info.point(&Info::site, unit_.site(coupling.span));
      info.point(&Info::contents, unit_.type_info(delay.contents));
      info->action = coupling.action == Action::Send  ? Info::Action::Send
                     : coupling.action == Action::New ? Info::Action::New
                                                      : Info::Action::Delete;
      info->declaration = coupling.to.component ? plan_.declaration_numbers.at(*coupling.to.component) : 0;
      info->port = coupling.to.port;
      info->owner = plan_.model_numbers.at(delay.owner);
      info->ordinal = ordinals[{delay.owner, unit_.sources.position(coupling.span).line}]++;
      info.point(&Info::arrive, arrival_function(unit_, id));
      all[delay.number] = info.constant();
    }
    return all;
  }

  Constants parameters() {
    using Info = devs::ParameterInfo;
    const std::vector<std::uint32_t> offsets = argument_offsets(unit_);
    Constants all;
    for (const ir::Parameter& parameter : program_.models[*program_.top].parameters) {
      Image<Info> info(unit_);
      info.point(&Info::name, unit_.text(parameter.name));
      info.point(&Info::doc, unit_.text(parameter.doc));
      info.point(&Info::type, unit_.type_info(parameter.type));
      info->offset = offsets[all.size()];
      if (parameter.default_value) {
        info.point(&Info::default_text, unit_.text(parameter.default_text));
        info.point(&Info::write_default, default_function(unit_, all.size()));
      }
      all.push_back(info.constant());
    }
    return all;
  }

  std::vector<devs::RouteKindInfo> route_kinds() const {
    using End = devs::RouteKindInfo::End;
    std::vector<devs::RouteKindInfo> all;
    for (const RouteKind& kind : plan_.routes.kinds()) {
      if (kind.input)
        all.push_back(
            {.end = End::AtomicInput, .model = plan_.model_numbers.at(kind.input->model), .port = kind.input->port});
      else
        all.push_back({.end = kind.bundle ? End::Computed : End::TopOutput});
    }
    return all;
  }

  Unit& unit_;
  const ir::Program& program_;
  const Plan& plan_;
  const std::set<ir::ModelId> direct_senders_;
  const bool prefetches_;
  bool bag_order_matters_ = false;
  bool needs_route_details_ = false;
};

} // namespace

void define_program(Unit& unit) {
  unit.start_writer = [&unit](ir::FunctionId start) { return field_start_function(unit, start); };
  define_step(unit);
  llvm::Constant* info = ProgramDescriber(unit).describe();
  auto* global = new llvm::GlobalVariable(unit.module, info->getType(), true, llvm::GlobalValue::ExternalLinkage, info,
                                          "devs_program");
  global->setAlignment(llvm::Align(alignof(devs::ProgramInfo)));
  unit.finish();
  keep_large_values_in_memory(unit);
}

} // namespace devsc::codegen
