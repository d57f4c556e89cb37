#pragma once

// Each of these feeds the meter of a continuous watch, from where it has stopped to `until`. No component that the
// watch reads has had a transition in between. A fault on the way leaves a gap; if it lasts, the next transition
// reports it.

#include "devs/equations_info.h"

namespace devs {

void feed_atomic_watch(Context& context, AtomicReading reading, Meter& meter, Time until);
void feed_coupled_watch(Context& context, CoupledReading reading, Meter& meter, Time until);

} // namespace devs
