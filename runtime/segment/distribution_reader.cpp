#include "segment/distribution_reader.h"

#include "random/distribution_table.h"
#include "segment/distribution_syntax.h"

#include <utility>

namespace devs {
namespace {

using TermShape = DistributionTerm::Shape;

static_assert(TypeKind::Int < TypeKind::Real && TypeKind::Real < TypeKind::Time);

bool can_give(const DistributionForm& form, TypeKind result) {
  if (form.is_derived())
    return result != TypeKind::Bool;
  if (form.gives == DistSort::Amount)
    return result == TypeKind::Real || result == TypeKind::Time;
  return type_of(form.gives, result) == result;
}

/// Whether it draws nothing.
bool is_plain(const DistributionTerm& term) {
  if (term.shape != TermShape::Call)
    return true;
  const std::optional<DistKind> kind = find_distribution(term.name);
  return kind && form_of(*kind).is_derived() && std::ranges::all_of(term.parts, is_plain);
}

/// The argument for each parameter.
std::vector<const DistributionTerm*> arguments_of(const DistributionTerm& call, const DistributionForm& form) {
  const auto parameters = form.parameters();
  std::string usage = "write " + std::string(form.name) + "(";
  for (const auto& parameter : parameters)
    usage.append(parameter.name).append(&parameter == &parameters.back() ? ")" : ", ");
  std::vector<const DistributionTerm*> arguments(parameters.size());
  for (std::size_t i = 0; i < call.parts.size(); ++i) {
    const DistributionTerm& part = call.parts[i];
    const auto named = std::ranges::find(parameters, part.label, &DistributionForm::Parameter::name);
    if (!part.label.empty() && named == parameters.end())
      throw BadInput("no parameter is called " + cited(part.label) + "; " + usage);
    if (i >= parameters.size() || std::exchange(arguments[part.label.empty() ? i : named - parameters.begin()], &part))
      throw BadInput("too many parameters; " + usage);
  }
  if (call.parts.size() < parameters.size())
    throw BadInput("too few parameters; " + usage);
  return arguments;
}

/// The type that it has where none is expected: a time only if it has a unit.
TypeKind own_type(const DistributionTerm& term) {
  if (term.shape == TermShape::Scalar) {
    if (term.text.find_first_not_of("+-0123456789") == std::string_view::npos)
      return TypeKind::Int;
    const bool has_unit = term.text.find_first_not_of("+-0123456789.eE") != std::string_view::npos;
    return looks_numeric(term.text) && has_unit ? TypeKind::Time : TypeKind::Real;
  }
  TypeKind widest = TypeKind::Int;
  if (term.shape == TermShape::List) {
    for (const DistributionTerm& item : term.parts)
      widest = std::max(widest, own_type(item));
    return widest;
  }
  const std::optional<DistKind> kind = find_distribution(term.name, term.parts.size());
  if (!kind)
    return TypeKind::Real;
  const DistributionForm& form = form_of(*kind);
  const std::vector<const DistributionTerm*> arguments = arguments_of(term, form);
  for (std::size_t i = 0; i < arguments.size(); ++i)
    if (form.slots[i].sort != DistSort::Weights)
      widest = std::max(widest, own_type(*arguments[i]));
  return form.gives == DistSort::Amount ? std::max(widest, TypeKind::Real) : type_of(form.gives, widest);
}

class DistributionReader {
public:
  explicit DistributionReader(std::int64_t ticks_per_second) : ticks_per_second_(ticks_per_second) {}

  std::string read(const DistributionTerm& term, TypeKind result) const {
    if (term.shape != TermShape::Call)
      return make_from_words({.result = result, .a = word(term, result)}).bytes;
    const std::optional<DistKind> kind = find_distribution(term.name, term.parts.size());
    if (!kind || !can_give(form_of(*kind), result))
      refuse_name(term.name, result);
    const DistributionForm& form = form_of(*kind);
    const Arguments arguments = arguments_of(term, form);
    const Distribution head{.kind = *kind, .result = result};
    MadeDistribution made = form.is_derived()  ? derived(head, arguments[0], arguments[1])
                            : form.has_lists() ? from_lists(head, arguments)
                                               : from_words(head, arguments);
    if (made.problem)
      throw BadInput(made.problem);
    return std::move(made.bytes);
  }

private:
  using Arguments = std::vector<const DistributionTerm*>;

  [[noreturn]] static void refuse_name(std::string_view name, TypeKind result) {
    std::vector<std::string> names;
    for (const DistributionForm& form : distribution_forms())
      if (form.is_named() && can_give(form, result) && std::ranges::count(names, form.name) == 0)
        names.emplace_back(form.name);
    const char* type = result == TypeKind::Bool   ? "bool"
                       : result == TypeKind::Int  ? "int"
                       : result == TypeKind::Real ? "real"
                                                  : "time";
    throw BadInput(cited(name) + " is not a dist<" + type + ">" + name_hint(name, names));
  }

  std::uint64_t word(const DistributionTerm& term, TypeKind kind) const {
    return read_word(term.text, kind, ticks_per_second_);
  }

  MadeDistribution from_words(Distribution head, const Arguments& arguments) const {
    const std::array words{&head.a, &head.b, &head.c};
    for (std::size_t i = 0; i < arguments.size(); ++i)
      *words[i] = word(*arguments[i], type_of(form_of(head.kind).slots[i].sort, head.result));
    return make_from_words(head);
  }

  MadeDistribution from_lists(const Distribution& head, const Arguments& arguments) const {
    const DistributionForm& form = form_of(head.kind);
    std::vector<std::uint64_t> samples;
    std::vector<double> weights;
    for (std::size_t i = 0; i < arguments.size(); ++i) {
      if (arguments[i]->shape != TermShape::List)
        throw BadInput("expected `[` for the " + std::string(form.slots[i].name) + " of " + std::string(form.name) +
                       ", but found " + cited(arguments[i]->text));
      for (const DistributionTerm& item : arguments[i]->parts)
        if (form.slots[i].sort == DistSort::Weights)
          weights.push_back(read_real(item.text));
        else
          samples.push_back(word(item, head.result));
    }
    return make_from_lists(head.kind, head.result, samples, weights);
  }

  MadeDistribution derived(Distribution head, const DistributionTerm* source, const DistributionTerm* operand) const {
    const std::string_view name = form_of(head.kind).name;
    if (!is_plain(*operand) && name != "-")
      std::swap(source, operand);
    if (!is_plain(*operand))
      throw BadInput(cited(name) + " needs a plain value" + (name == "-" ? " on its right" : "") + ", but " +
                     cited(operand->text) + " is a distribution");
    TypeKind source_gives = head.operand = head.result;
    if (head.result == TypeKind::Time && name == "*") {
      if (own_type(*operand) == TypeKind::Time || lower_case(operand->text).starts_with("inf"))
        source_gives = std::min(own_type(*source), TypeKind::Real);
      else
        head.operand = own_type(*operand);
    } else if (head.result == TypeKind::Real) {
      source_gives = std::min(own_type(*source), TypeKind::Real);
    }
    head.a = head_of(read(*operand, head.operand), head.operand).a;
    return make_derived(head, source_gives, read(*source, source_gives));
  }

  std::int64_t ticks_per_second_;
};

} // namespace

std::string read_distribution(TextCursor& cursor, TypeKind gives, std::string_view ends,
                              std::int64_t ticks_per_second) {
  const bool has_call = TextCursor{cursor}.token(ends_of_item).find('(') != std::string_view::npos;
  return DistributionReader(ticks_per_second)
      .read(has_call ? parse_distribution(cursor) : DistributionTerm{.text = cursor.token(ends)}, gives);
}

} // namespace devs
