#include "devs/calls.h"

namespace devs {

double devs_real_modulo(double a, double b) noexcept { return real_modulo(a, b); }

} // namespace devs
