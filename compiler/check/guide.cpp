#include "check/guide.h"

#include "check/enums.h"
#include "check/glossary.h"
#include "check/lookout.h"
#include "check/mailboxes.h"
#include "check/modules.h"
#include "check/names.h"
#include "check/passes.h"
#include "check/processes.h"
#include "check/type_rules.h"

#include <algorithm>
#include <ranges>

namespace devsc::check {
namespace {

/// The model that the word stands in, with the last of its type arguments; null if there is none.
const ModelInfo* model_around(const Context& context, Span word) {
  for (const auto& [id, model] : std::views::reverse(context.models))
    if (const Span span = model.symbol.declaration.span;
        span.file == word.file && span.begin <= word.begin && word.begin <= span.end)
      return &model;
  return nullptr;
}

/// Where a syntax error has swallowed the word, the body is as at the end of the block, so later names are left out.
void add_locals(const Glossary& glossary, const Body& body, Span word, Meanings& into) {
  for (const Body::Local& local : std::views::reverse(body.locals())) {
    const ir::Local& declared = body.function.locals[local.index];
    if (declared.span < word || local.role == LocalRole::LoopVariable)
      into.push_back(glossary.typed(
          declared.span, local.role == LocalRole::Parameter ? NameKind::Parameter : NameKind::Local, declared.type));
  }
  for (const Body::Component& component : std::views::reverse(body.components))
    into.push_back(glossary.declared(component.name.span, NameKind::Component));
}

void add_parts(const Glossary& glossary, const AtomicInfo& atomic, Meanings& into) {
  glossary.add_members(atomic.parts(), into);
  for (const ir::Tally& tally : atomic.parts().tallies)
    into.push_back(glossary.declared(tally.span, NameKind::Statistic));
  if (atomic.processes)
    for (const ir::Resource& resource : atomic.parts().processes->resources)
      into.push_back(glossary.declared(resource.span, NameKind::State, Form::Resource));
  for (const Form form : {Form::Plain, Form::Process})
    for (const syntax::Function* function : callables_of(atomic, form))
      into.push_back(glossary.declared(function->name.span, NameKind::Function, form));
}

Meanings visible_in(const Glossary& glossary, const Body& body, const ModelInfo* model, Span word) {
  const Environment& environment = body.environment;
  Meanings visible;
  add_locals(glossary, body, word, visible);
  if (environment.atomic)
    add_parts(glossary, *environment.atomic, visible);
  if (model)
    glossary.add_ports(body.program.models[model->id], visible);
  for (const TypeBinding& binding : std::views::reverse(environment.type_arguments))
    visible.push_back(glossary.declared(binding.name->span, name_kind(binding.kind), Form::TypeParameter));
  glossary.add_symbols([&](const Symbol& symbol) { return is_visible(environment.module, symbol); }, visible);
  for (const auto& [name, alias] : environment.module.aliases)
    visible.push_back(glossary.declared(alias.span, NameKind::Module));
  glossary.add_variants([&](const std::string& name) { return nearest_enums(body, name); }, visible);
  std::vector<Word> values = builtin_value_words();
  if (has_processes(body) && !body.arm)
    std::erase_if(values, [](const Word& each) { return each.name == "elapsed" || each.name == "remaining"; });
  add_words(values, NameKind::Constant, visible);
  add_words(builtin_function_words(), NameKind::Function, visible);
  add_words(distribution_words(), NameKind::Function, visible);
  add_words(builtin_type_words(), NameKind::Type, visible);
  std::erase_if(visible, [&](const Meaning& each) { return each.name.empty() || each.definition == word; });
  return visible;
}

} // namespace

struct Guide::State {
  State(const source::SourceSet& sources, source::Loader loader, Span word)
      : options{.loader = std::move(loader),
                .recorder = [this](const NameUse& name) { glossary.add(name); },
                .survey = true},
        lookout(word), context{.sources = sources, .options = options, .diagnostics = diagnostics, .lookout = &lookout},
        glossary(context) {}

  Options options;
  source::Diagnostics diagnostics;
  Lookout lookout;
  Context context;
  Glossary glossary;
};

Guide::Guide(const source::SourceSet& sources, source::Loader loader, Span word)
    : state_(std::make_unique<State>(sources, std::move(loader), word)) {
  Context& context = state_->context;
  const Lookout& lookout = state_->lookout;
  const Module& main = run_passes(context, word.file);
  const ModelInfo* model = model_around(context, word);
  const Environment* environment = lookout.environment();
  if (!environment && model)
    environment = model->atomic ? model->atomic->environment : &model->environment;
  ir::Function scratch;
  const Body outside(environment ? *environment : file_environment(context, main), scratch, Site::Constant);
  const Body& body = lookout.body() ? *lookout.body() : outside;
  visible_ = visible_in(state_->glossary, body, model, word);
  has_processes_ = check::has_processes(body);
  std::ranges::copy_if(visible_, std::back_inserter(mailboxes_),
                       [&](const Meaning& each) { return each.form == Form::Input && find_mailbox(body, each.name); });
}

Guide::~Guide() = default;

bool Guide::saw_word() const { return state_->lookout.saw_word(); }

Meanings Guide::bags() const {
  const Body* body = state_->lookout.body();
  Meanings bags;
  std::ranges::copy_if(visible_, std::back_inserter(bags), [&](const Meaning& each) {
    return body && each.form == Form::Input && find_bag(*body, each.name);
  });
  return bags;
}

Meanings Guide::expected() const {
  const Hint type = state_->lookout.expected();
  return type ? variants_of({.referent = *type}) : Meanings();
}

std::optional<NameKind> Guide::wanted_kind() const {
  const std::optional<Sort> sort = state_->lookout.sort();
  if (!sort || sort == Sort::Value)
    return std::nullopt;
  return sort == Sort::Type ? NameKind::Type : sort == Sort::Model ? NameKind::Model : NameKind::Function;
}

std::optional<Meaning> Guide::name_at(Span name) const { return state_->glossary.recorded(name); }

std::optional<Meaning> Guide::look_up(std::string_view name, bool is_called) const {
  const auto found = std::ranges::find_if(visible_, [&](const Meaning& each) {
    return each.name == name &&
           (is_called ? each.kind == NameKind::Function || each.kind == NameKind::Type ||
                            each.kind == NameKind::Model || each.kind == NameKind::Variant || each.form == Form::Family
                      : each.kind != NameKind::Function);
  });
  return found == visible_.end() ? std::nullopt : std::optional(*found);
}

std::optional<Meaning> Guide::value_ending_with(Span token) const {
  const ir::Program& program = state_->context.program;
  for (std::uint32_t i = program.exprs.size(); i-- > 0;) {
    const ir::Expr& expr = program.exprs[ExprId{i}];
    if (expr.span.file == token.file && expr.span.end == token.end && expr.type != ir::error_type &&
        expr.type != ir::signal_type)
      return Meaning{.type = program.types.name(expr.type), .referent = expr.type};
  }
  return std::nullopt;
}

Meanings Guide::members_of(const Meaning& owner) const { return state_->glossary.members_of(owner); }

Meanings Guide::parameters_of(const Meaning& callee) const { return state_->glossary.parameters_of(callee); }

Meanings Guide::variants_of(const Meaning& value) const {
  const auto* type = std::get_if<TypeId>(&value.referent);
  if (!type)
    return {};
  const ir::Types& types = state_->context.program.types;
  Meanings variants = state_->glossary.variants_of(held_type(types, *type));
  if (types.is_optional(*type))
    variants.push_back({"none", NameKind::Constant, types.name(*type)});
  return variants;
}

} // namespace devsc::check
