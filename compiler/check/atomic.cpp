#include "check/atomic.h"

#include "check/constants.h"
#include "check/derived.h"
#include "check/equations.h"
#include "check/expressions.h"
#include "check/functions.h"
#include "check/limits.h"
#include "check/names.h"
#include "check/ports.h"
#include "check/processes.h"
#include "check/resources.h"
#include "check/sections.h"
#include "check/statements.h"
#include "check/statistics.h"
#include "check/structs.h"
#include "check/types.h"
#include "evaluate/evaluate.h"
#include "ir/walk.h"

namespace devsc::check {
namespace {

struct StateField {
  const syntax::Field* written = nullptr;
  std::uint32_t member = 0;
};

/// Works through the parts of the model that its sections and its users need.
class AtomicDeclarer {
public:
  AtomicDeclarer(AtomicInfo& atomic, const syntax::Atomic& written, ir::Function& configure)
      : atomic_(atomic), environment_(*atomic.environment), written_(written),
        body_(environment_, configure, Site::Requires) {}

  void declare(const std::vector<Slot>& parameters) {
    name_functions();
    name_members(parameters);
    body_.site = Site::FieldType;
    resolve_fields();
    resolve_ports();
    declare_statistics();
    declare_resources();
    declare_equations(body_, written_.sections);
    each<syntax::Requires>([&](const syntax::Requires& node, const syntax::Section& section) {
      const ExprId condition = body_.restricted(check_condition(body_, *node.condition), Site::Requires, 0);
      body_.function.body.push_back(body_.statement(StmtKind::Require, section.span, {condition}));
    });
    body_.function.body.insert(body_.function.body.end(), atomic_.derivations.begin(), atomic_.derivations.end());
    define_initialize();
    each<syntax::Function>([&](const syntax::Function& node, const syntax::Section& section) {
      check_function({environment_, node, section.doc});
    });
    each<syntax::Process>(
        [&](const syntax::Process&, const syntax::Section& section) { declare_process(atomic_, section); });
  }

private:
  template <class Node, class Action>
  void each(Action action) const {
    for (const syntax::Section& section : written_.sections)
      if (const auto* node = std::get_if<Node>(&section.node))
        action(*node, section);
  }

  void name_functions() {
    UniqueNames names(environment_);
    each<syntax::Function>([&](const syntax::Function& node, const syntax::Section& section) {
      if (names.add(node.name))
        atomic_.functions.emplace(node.name.text, &section);
    });
    each<syntax::Process>([&](const syntax::Process& node, const syntax::Section& section) {
      if (names.add(node.function.name))
        atomic_.processes->processes.emplace(node.function.name.text, &section);
    });
  }

  std::uint32_t add_member(const syntax::Name& name, TypeId type, ir::Member::Role role, const std::string& doc) {
    const auto index = static_cast<std::uint32_t>(atomic_.parts().members.size());
    atomic_.parts().members.push_back({name.text, type, name.span, role});
    atomic_.member_docs[index] = doc;
    return index;
  }

  /// Fields are named before their types are known, so that a bound that reads one is told why it cannot.
  void name_members(const std::vector<Slot>& parameters) {
    UniqueNames names(environment_);
    for (const Slot& parameter : parameters) {
      names.add(parameter.name);
      add_member(parameter.name, parameter.type, ir::Member::Role::Parameter, parameter.doc);
    }
    std::optional<Span> first;
    each<syntax::StateSection>([&](const syntax::StateSection& node, const syntax::Section& section) {
      require_first(environment_, first, section.keyword);
      for (const syntax::Field& field : node.fields)
        if (names.add(field.name))
          fields_.push_back({&field, add_member(field.name, ir::int_type, ir::Member::Role::Field, field.doc)});
        else
          make_unusable(field.name.text);
    });
    each<syntax::Resource>([&](const syntax::Resource& node, const syntax::Section&) { names.add(node.name); });
  }

  /// Nothing more is said of a name that is declared twice, as it is not known which is meant.
  void make_unusable(const std::string& name) {
    std::erase_if(fields_, [&](const StateField& field) { return field.written->name.text == name; });
    for (ir::Member& member : atomic_.parts().members)
      if (member.name == name)
        member.type = ir::error_type;
  }

  void resolve_fields() {
    for (const StateField& field : fields_) {
      const TypeId type = resolve_type(body_, *field.written->type);
      atomic_.parts().members[field.member].type = type;
      record_member(body_.context, atomic_, field.member, field.written->name.span);
    }
  }

  void resolve_ports() {
    UniqueNames names(environment_);
    std::map<syntax::Direction, std::optional<Span>> first;
    std::map<syntax::Direction, std::vector<const syntax::Expr*>> sizes;
    each<syntax::PortSection>([&](const syntax::PortSection& node, const syntax::Section& section) {
      require_first(environment_, first[node.direction], section.keyword);
      declare_ports(body_, atomic_.model, node, names, sizes);
    });
    body_.site = Site::Size;
    for (const auto& [direction, written] : sizes) {
      std::vector<ir::Port>& ports =
          direction == syntax::Direction::Input ? atomic_.model.inputs : atomic_.model.outputs;
      for (std::size_t i = 0; i < ports.size(); ++i)
        if (written[i])
          ports[i].size_member =
              derive_member(body_, check_size(body_, *written[i]), fmt::format("(size of {})", ports[i].name));
    }
  }

  void declare_statistics() {
    UniqueNames names(environment_);
    each<syntax::Watch>([&](const syntax::Watch& node, const syntax::Section& section) {
      names.add(node.name);
      declare_watch(body_, node, section);
    });
    each<syntax::Tally>([&](const syntax::Tally& node, const syntax::Section& section) {
      names.add(node.name);
      declare_tally(body_, node, section);
    });
  }

  void declare_resources() {
    each<syntax::Resource>(
        [&](const syntax::Resource& node, const syntax::Section& section) { declare_resource(body_, node, section); });
  }

  static StmtId start_field(Body& body, const StateField& field) {
    const syntax::Field& written = *field.written;
    const TypeId type = body.environment.atomic->parts().members[field.member].type;
    const std::string destination = fmt::format("field `{}`", written.name.text);
    const ExprId value = written.value ? check_as(body, *written.value, type, destination)
                                       : start_value(body, type, written.span, destination);
    const ExprId place = body.make(Op::Member, type, written.name.span, {}, field.member);
    return body.statement(StmtKind::Assign, written.span, {place, body.restricted(value, Site::Start, field.member)});
  }

  void define_initialize() {
    std::optional<Span> first;
    std::vector<const syntax::Block*> blocks;
    Span span = written_.head.name.span;
    each<syntax::InitialSection>([&](const syntax::InitialSection& node, const syntax::Section& section) {
      if (require_first(environment_, first, section.keyword))
        span = section.span;
      blocks.push_back(&node.body);
    });
    atomic_.parts().initialize = define_function(environment_, atomic_.model.full_name + ".s0", span, ir::signal_type,
                                                 Site::Initial, [fields = fields_, blocks](Body& body) {
                                                   for (const StateField& field : fields)
                                                     body.function.body.push_back(start_field(body, field));
                                                   for (const syntax::Block* block : blocks)
                                                     check_function_body(body, *block, block->span);
                                                 });
  }

  AtomicInfo& atomic_;
  const Environment& environment_;
  const syntax::Atomic& written_;
  Body body_;
  std::vector<StateField> fields_;
};

} // namespace

void define_atomic(ModelInfo& info, const syntax::Atomic& atomic) {
  Context& context = info.environment.context;
  ir::Model& model = context.program.models[info.id];
  AtomicInfo& declared = context.atomics.emplace_back(AtomicInfo{model, info.id});
  Environment& inside = context.environments.emplace_back(info.environment);
  inside.atomic = &declared;
  declared.environment = &inside;
  info.atomic = &declared;
  if (std::ranges::any_of(atomic.sections, brings_processes)) {
    declared.processes.emplace();
    declared.parts().processes.emplace();
  }
  declared.parts().configure = context.program.functions.add(
      {.name = model.full_name + ".configure", .span = model.span, .model = info.id, .result = ir::signal_type});
  AtomicDeclarer(declared, atomic, context.program.functions[declared.parts().configure]).declare(info.parameters);
  define_sections(declared, atomic.sections);
}

void check_start(const AtomicInfo& atomic) {
  const Environment& environment = *atomic.environment;
  if (atomic.faulty || atomic.processes || environment.damaged ||
      !prepare_to_run(environment, ir::sections(atomic.model), atomic.model.span))
    return;
  const ir::Program& program = environment.context.program;
  const auto reads_now = [&](FunctionId section) { return program.functions[section].effects.reads_now; };
  if (std::ranges::any_of(ir::sections(atomic.model), reads_now) &&
      ir::models_within_families(program).contains(atomic.id))
    return; // it need not start at time 0
  if (const std::optional<evaluate::Fault> fault =
          evaluate::fault_at_start(program, atomic.id, {.fuel = limits::start_fuel}))
    environment
        .error(codes::illegal_start, fault->span,
               fmt::format("`{}` starts in the illegal state: {}", atomic.model.full_name, fault->rule))
        .with_note("this happens whatever its parameters and draws are")
        .with_help("give its fields other starts, as in `S { n: int = 1; }`, or set them in `s0`");
}

} // namespace devsc::check
