#include "devs/calls.h"

#include <cmath>

namespace devs {

double devs_exp(double x) noexcept { return std::exp(x); }
double devs_log(double x) noexcept { return std::log(x); }
double devs_sin(double x) noexcept { return std::sin(x); }
double devs_cos(double x) noexcept { return std::cos(x); }
double devs_tan(double x) noexcept { return std::tan(x); }
double devs_pow(double x, double y) noexcept { return std::pow(x, y); }
double devs_atan2(double y, double x) noexcept { return std::atan2(y, x); }
double devs_real_modulo(double a, double b) noexcept { return real_modulo(a, b); }

} // namespace devs
