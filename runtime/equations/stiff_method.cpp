#include "equations/stiff_method.h"

namespace devs {
namespace {

/// Stage k solves (I / (γ h) − J) k = f(t + time · h, y + Σ input · k) + Σ feedback · k / h + drift · h · ∂f/∂t.
struct Rodas {
  static constexpr std::size_t stages = 8;
  using Row = std::array<double, stages>;

  static constexpr double gamma = 0.21193756319429014;
  static constexpr Row times{0, 0.6358126895828704, 0.4095798393397535, 0.9769306725060716, 0.4288403609558664, 1, 1,
                             1};
  static constexpr Row drifts{gamma, -0.42387512638858027, -0.3384627126235924, 1.8046452872882734, 2.325825639765069};
  /// The result is the input of the last stage plus that stage, which is thus the error.
  static constexpr std::array<Row, stages> inputs{{
      {},
      {3},
      {2.849394379747939, 0.45842242204463923},
      {-6.954028509809101, 2.489845061869568, -10.358996098473584},
      {2.8029986275628964, 0.5072464736228206, -0.3988312541770524, -0.04721187230404641},
      {-7.502846399306121, 2.561846144803919, -11.627539656261098, -0.18268767659942256, 0.030198172008377946},
      {-7.502846399306121, 2.561846144803919, -11.627539656261098, -0.18268767659942256, 0.030198172008377946, 1},
      {-7.502846399306121, 2.561846144803919, -11.627539656261098, -0.18268767659942256, 0.030198172008377946, 1, 1},
  }};
  static constexpr std::array<Row, stages> feedback{{
      {},
      {-14.155112264123755},
      {-17.97296035885952, -2.859693295451294},
      {147.12150275711716, -1.41221402718213, 71.68940251302358},
      {165.43517024871676, -0.4592823456491126, 42.90938336958603, -5.961986721573306},
      {24.854864614690072, -3.0009227002832186, 47.4931110020768, 5.5814197821558125, -0.6610691825249471},
      {30.91273214028599, -3.1208243349937974, 77.79954646070892, 34.28646028294783, -19.097331116725623,
       -28.087943162872662},
      {37.80277123390563, -3.2571969029072276, 112.26918849496327, 66.9347231244047, -40.06618937091002,
       -54.66780262877968, -9.48861652309627},
  }};
  /// They give a, b and c of `write_terms`.
  static constexpr std::array<Row, 3> bends{{
      {25.948786856663858, -2.5579724845846235, 10.433815404888879, -2.3679251022685204, 0.524948541321073,
       1.1241088310450404, 0.4272876194431874, -0.17202221070155493},
      {-9.91568850695171, -0.9689944594115154, 3.0438037242978453, -24.495224566215796, 20.176138334709044,
       15.98066361424651, -6.789040303419874, -6.710236069923372},
      {11.419903575922262, 2.8879645146136994, 72.92137995996029, 80.12511834622643, -52.072871366152654,
       -59.78993625266729, -0.15582684282751913, 4.883087185713722},
  }};
};

/// A very stiff unknown is right at the end of any step, however wrong the curve is on the way. So the curve is put
/// into the equations at one point, and the matrix turns what is left over into an error.
Excess curve_error(Rates& rates, SparseLu& matrix, Time length, const double* curve, double* values, double* errors) {
  constexpr double at = 0.3;
  const std::size_t size = rates.system.size();
  const double per_second = 1 / rates.seconds(length);
  for (std::size_t i = 0; i < size; ++i)
    values[i] = curve_value(curve + (i * curve_terms), at);
  rates.evaluate(length, at, values, errors);
  for (std::size_t i = 0; i < size; ++i) {
    const double* terms = curve + (i * curve_terms);
    errors[i] -= per_second * (terms[1] + (at * ((2 * terms[2]) + (at * ((3 * terms[3]) + (at * 4 * terms[4]))))));
  }
  matrix.solve(errors);
  return rates.excess(errors, values);
}

} // namespace

Trial try_stiff_step(Rates& rates, SparseLu& matrix, Time length, double* curve) {
  const std::size_t size = rates.system.size();
  const double step = rates.seconds(length), per_second = 1 / step;
  const double* start = rates.system.present().data();
  Reals work = rates.system.zeros(Rodas::stages + 2);
  double *stages = work.data(), *values = stages + (Rodas::stages * size), *drift = values + size;
  if (rates.system.info.reads_now)
    rates.time_derivative(length, drift);
  matrix.factor(per_second / Rodas::gamma);

  for (std::size_t i = 0; i < size; ++i)
    stages[i] = rates.present()[i] + (step * Rodas::drifts[0] * drift[i]);
  matrix.solve(stages);
  for_later_stages<Rodas::stages>([&](auto stage) {
    double* own = stages + (stage * size);
    for (std::size_t i = 0; i < size; ++i)
      values[i] = start[i] + weighted<stage>(Rodas::inputs[stage], stages + i, size);
    rates.evaluate(length, Rodas::times[stage], values, own);
    for (std::size_t i = 0; i < size; ++i)
      own[i] += (per_second * weighted<stage>(Rodas::feedback[stage], stages + i, size)) +
                (step * Rodas::drifts[stage] * drift[i]);
    matrix.solve(own);
  });

  constexpr std::size_t last = Rodas::stages - 1;
  double* errors = stages + (last * size);
  for (std::size_t i = 0; i < size; ++i) {
    const auto bend = [&](std::size_t row) { return weighted<Rodas::stages>(Rodas::bends[row], stages + i, size); };
    const double rise = weighted<last>(Rodas::inputs[last], stages + i, size) + errors[i];
    write_terms(curve + (i * curve_terms), start[i], rise, bend(0), bend(1), bend(2));
  }
  Trial trial{rates.excess(errors, values), step * matrix.spectral_bound()};
  if (trial.error.ratio <= 1)
    if (const Excess within = curve_error(rates, matrix, length, curve, values, errors);
        within.ratio > trial.error.ratio)
      trial.error = within;
  return trial;
}

} // namespace devs
