#include "devs/calls.h"
#include "equations/jacobian.h"
#include "equations/quadrature.h"
#include "equations/solver.h"
#include "equations/system.h"

namespace devs {

void devs_follow_curve(Context* context, Component* component) { follow_curve(*context, *component); }

void devs_plan_step(Context* context, Component* component) { plan_step(*context, *component); }

void devs_measure_curve(Context* context, Component* component, CurveReading reading, std::int64_t index, Meter* meter,
                        Time until) {
  measure_curve(*context, *component, reading, index, *meter, until);
}

std::int64_t devs_branch(Context* context, const Site* site, std::int64_t value, double gap) {
  return context->branches->take(site, value, gap);
}

double devs_value_of(const Context* context, double real) { return context->linker->value_of(real); }

double devs_link(Context* context, double value, double a, double a_slope, double b, double b_slope) {
  return context->linker->link(value, a, a_slope, b, b_slope);
}

} // namespace devs
