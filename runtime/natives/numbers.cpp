#include "devs/natives.h"

#include <cmath>

namespace devs {

double natives::exp(double x) { return std::exp(x); }
double natives::log(double x) { return std::log(x); }
double natives::log2(double x) { return std::log2(x); }
double natives::log10(double x) { return std::log10(x); }
double natives::sin(double x) { return std::sin(x); }
double natives::cos(double x) { return std::cos(x); }
double natives::tan(double x) { return std::tan(x); }
double natives::asin(double x) { return std::asin(x); }
double natives::acos(double x) { return std::acos(x); }
double natives::atan(double x) { return std::atan(x); }
double natives::sinh(double x) { return std::sinh(x); }
double natives::cosh(double x) { return std::cosh(x); }
double natives::tanh(double x) { return std::tanh(x); }
double natives::erf(double x) { return std::erf(x); }
double natives::pow(double x, double y) { return std::pow(x, y); }
double natives::atan2(double y, double x) { return std::atan2(y, x); }
double natives::hypot(double x, double y) { return std::hypot(x, y); }

} // namespace devs
