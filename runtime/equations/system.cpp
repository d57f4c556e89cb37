#include "equations/system.h"

#include "collections/block.h"
#include "collections/list.h"
#include "collections/value.h"

#include <algorithm>
#include <utility>

namespace devs {
namespace {

constexpr TypeInfo real_type{.name = "real", .kind = TypeKind::Real, .size = sizeof(double)};
constexpr TypeInfo reals_type{.name = "list<real>",
                              .kind = TypeKind::List,
                              .managed = true,
                              .size = sizeof(void*),
                              .element = &real_type,
                              .stride = sizeof(double)};

std::span<double> items_of(Pool& pool, const Component& component, const EquationInfo& equation) {
  const auto low = slot_of<std::int64_t>(component, equation.low_offset);
  const auto size = slot_of<std::int64_t>(component, equation.size_offset);
  if (size == 0)
    return {};
  auto& list = slot_of<Block*>(component, equation.offset);
  if (low < 0 || size > length_of(list) - low)
    throw Violation(equation.site, "the equation is for the items " + std::to_string(low) + " to " +
                                       std::to_string(low + (size - 1)) + ", but `" + equation.site->subject +
                                       "` has a length of " + std::to_string(length_of(list)));
  return {writable_reals(pool, list) + low, static_cast<std::size_t>(size)};
}

std::span<double> place_of(Pool& pool, const Component& component, const EquationInfo& equation) {
  return equation.size_offset != 0 ? items_of(pool, component, equation)
                                   : std::span(&slot_of<double>(component, equation.offset), 1);
}

/// Gives the coefficients that come next.
const double* put_values(std::span<double> place, const double* terms, double fraction) {
  for (double& value : place)
    value = curve_value(std::exchange(terms, terms + curve_terms), fraction);
  return terms;
}

} // namespace

double* writable_reals(Pool& pool, Block*& list) {
  if (!list)
    return nullptr;
  if (references(*list) != 1 || list->head + list->length > list->capacity) {
    Block* const old = std::exchange(list, nullptr);
    double* items = blank_reals(pool, list, old->length);
    for (std::size_t index = 0; index < old->length; ++index)
      items[index] = *reinterpret_cast<const double*>(ring_entry(reals_type, old, index));
    release_block(pool, reals_type, old);
    return items;
  }
  return reinterpret_cast<double*>(list->entries()) + list->head;
}

double* blank_reals(Pool& pool, Block*& list, std::size_t length) {
  if (length_of(list) != length) {
    constexpr double zero = 0;
    Block* const old = std::exchange(list, list_repeat(pool, reals_type, &zero, length));
    if (old)
      release_block(pool, reals_type, old);
  }
  return writable_reals(pool, list);
}

void follow_curve(Context& context, Component& component) {
  const EquationsInfo& info = equations_of(context, component);
  auto& solution = slot_of<Solution>(component, info.solution_offset);
  if (!solution.has_curve())
    return;
  const double fraction =
      static_cast<double>(std::min(context.now, solution.end) - solution.start) / static_cast<double>(solution.length);
  const double* terms = writable_reals(*context.pool, solution.curve);
  for (const EquationInfo& equation : info.equations)
    terms = put_values(place_of(*context.pool, component, equation), terms, fraction);
}

System::System(Context& context, Component& component)
    : context(context), pool(*context.pool), component(component), info(equations_of(context, component)),
      solution(slot_of<Solution>(component, info.solution_offset)), now(context.now), places_(pool), present_(pool),
      current_(context.current), call_depth_(context.call_depth) {
  places_.reserve(info.equations.size);
  std::size_t size = 0;
  for (const EquationInfo& equation : info.equations)
    size += places_.emplace_back(place_of(pool, component, equation)).size();
  present_.reserve(size);
  for (const std::span<double> place : places_)
    for (const double value : place)
      present_.push_back(value);
  context.current = &component;
}

System::~System() {
  put(present_.data());
  context.now = now;
  context.current = current_;
  context.branches = nullptr;
  context.linker = nullptr;
}

void System::put(const double* values) {
  for (const std::span<double> place : places_)
    for (double& value : place)
      value = *values++;
}

void System::put_curve(double ticks) {
  const double fraction = ticks / static_cast<double>(solution.length);
  const double* terms = writable_reals(pool, solution.curve);
  for (const std::span<double> place : places_)
    terms = put_values(place, terms, fraction);
}

void System::go_to(Time time) {
  put_curve(static_cast<double>(time - solution.start));
  context.now = time;
}

void System::fail(std::size_t unknown, const std::string& before, const std::string& after) const {
  std::size_t number = 0;
  for (; unknown >= places_[number].size(); ++number)
    unknown -= places_[number].size();
  const EquationInfo& equation = info.equations[number];
  std::string name = equation.site->subject;
  if (equation.size_offset != 0)
    name += "[" + std::to_string(slot_of<std::int64_t>(component, equation.low_offset) + unknown) + "]";
  throw Violation(equation.site, before + "`" + name + "`" + after);
}

} // namespace devs
