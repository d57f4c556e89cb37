#pragma once

#include "devs/equations_info.h"

namespace devs {

/// Feeds the meter of a continuous watch with weighted values of the curve, from where it has stopped to `until`.
void measure_curve(Context& context, Component& component, CurveReading reading, std::int64_t index, Meter& meter,
                   Time until);

} // namespace devs
