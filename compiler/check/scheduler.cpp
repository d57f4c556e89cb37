#include "check/scheduler.h"

#include "check/lookup.h"
#include "check/models.h"
#include "check/modules.h"
#include "check/structs.h"

#include <algorithm>
#include <span>
#include <utility>

namespace devsc::check {
namespace {

std::vector<syntax::Section>& sections_in(Context& context, const Module& module) {
  return std::get<syntax::Atomic>(context.modules.at(module.file.id).file.declarations.back().node).sections;
}

/// Moves the fields and functions of each `Part` into `Scheduler`, which begins with its own fields.
void join_parts(Context& context, const Module& module) {
  std::vector<syntax::Section>& whole = sections_in(context, module);
  for (const auto& [name, part] : module.aliases) {
    for (syntax::Section& section : std::exchange(sections_in(context, *part.module), {})) {
      if (auto* state = std::get_if<syntax::StateSection>(&section.node))
        std::ranges::move(state->fields, std::back_inserter(std::get<syntax::StateSection>(whole.front().node).fields));
      else
        whole.push_back(std::move(section));
    }
  }
}

/// One type for the keys of all the model's resources: if they have several, a `Keys` of the first and the rest.
TypeId joint_key(const Environment& user, const Symbol& keys, std::span<const TypeId> types, Span use) {
  return types.size() == 1
             ? types.front()
             : struct_type(user, keys, {types.front(), joint_key(user, keys, types.subspan(1), use)}, use);
}

/// The key, as number `position` of the `count` types of `joint`.
ExprId within_joint(const Body& body, ExprId key, TypeId joint, std::size_t position, std::size_t count) {
  if (count == 1)
    return key;
  const Span span = body[key].span;
  const std::vector<TypeId>& parts = body.types[joint].arguments;
  if (position == 0)
    return body.make(Op::MakeStruct, joint, span, {key, body.make(Op::Blank, parts[1], span)});
  return body.make(Op::MakeStruct, joint, span,
                   {body.make(Op::Blank, parts[0], span), within_joint(body, key, parts[1], position - 1, count - 1)});
}

void add_scheduler(const AtomicInfo& atomic, const Module& module) {
  const Environment& user = *atomic.environment;
  Context& context = user.context;
  const ProcessInfo& info = *atomic.processes;
  const Symbol& keys = *offered_by(*module.path_imports.front(), "Keys").front();
  const TypeId key = joint_key(user, keys, info.key_types, atomic.model.span);
  for (const Request& request : info.requests) {
    ExprId& operand = context.program.stmts[request.statement].operands[0];
    operand = within_joint(Body(user, request.function, Site::Process), operand, key,
                           info.key_positions[request.resources.front()], info.key_types.size());
  }
  const Symbol& scheduler = module.symbols.at("Scheduler");
  if (const ModelInfo* instance = model_instance(user, scheduler, {key}, atomic.model.span)) {
    atomic.parts().processes->scheduler = instance->id;
    context.model_ids.erase({&scheduler, {key}}); // lowering uses it up
  }
}

} // namespace

void add_schedulers(Context& context) {
  std::vector<const AtomicInfo*> hosts;
  for (const AtomicInfo& atomic : context.atomics)
    if (atomic.processes)
      hosts.push_back(&atomic);
  const Module* module =
      hosts.empty() ? nullptr
                    : load_library(*hosts.front()->environment, {"detail/scheduler", hosts.front()->model.span});
  if (!module || context.diagnostics.has_errors())
    return;
  join_parts(context, *module);
  for (const AtomicInfo* host : hosts)
    add_scheduler(*host, *module);
}

} // namespace devsc::check
