#include "experiment/precision.h"

#include "base/bad_input.h"
#include "segment/scalar_reader.h"
#include "stats/pooled.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <span>

namespace devs {
namespace {

bool has_finite_mean(const Moments& means) { return means.count != 0 && std::isfinite(means.mean()); }

double unit_of(const Precision& precision, const StatisticResult& statistic) {
  return statistic.is_time ? precision.unit : 1;
}

bool is_within(const Precision& precision, const Moments& means, double unit) {
  return means.count >= Precision::least_replications && has_finite_mean(means) &&
         means.half_width_95() <= precision.half_width * (precision.is_relative ? std::abs(means.mean()) : unit);
}

std::string in_four_digits(double value) {
  std::array<char, 32> digits{};
  return {digits.data(), std::to_chars(digits.begin(), digits.end(), value, std::chars_format::general, 4).ptr};
}

std::string state_of(const Moments& means, double unit) {
  if (means.count == 0)
    return "has no samples";
  if (!has_finite_mean(means))
    return "has no finite mean";
  if (means.count < Precision::least_replications)
    return "has samples in only " + std::to_string(means.count) + " of them";
  return "is " + in_four_digits(means.mean() / unit) + " ± " + in_four_digits(means.half_width_95() / unit);
}

/// The figures that have a row in the table.
std::span<const Figures> rows_of(const StatisticResult& statistic) {
  return statistic.stretches.empty() ? std::span(&statistic.whole, 1) : std::span(statistic.stretches);
}

} // namespace

bool Precision::needs_more(const Pooled& pooled) const {
  return std::ranges::any_of(pooled.entries(), [&](const StatisticResult& statistic) {
    const auto could_improve = [&](const Figures& row) {
      return has_finite_mean(row.means) && !is_within(*this, row.means, unit_of(*this, statistic));
    };
    return statistic.whole.replications < least_replications || std::ranges::any_of(rows_of(statistic), could_improve);
  });
}

std::optional<std::string> Precision::shortfall(const Pooled& pooled) const {
  constexpr std::size_t most_named = 5;
  std::string text;
  std::size_t count = 0;
  for (const StatisticResult& statistic : pooled.entries()) {
    const double own_unit = unit_of(*this, statistic);
    const auto is_short = [&](const Figures& row) {
      return row.replications != 0 && !is_within(*this, row.means, own_unit);
    };
    const std::span<const Figures> rows = rows_of(statistic);
    const auto first = std::ranges::find_if(rows, is_short);
    if (first == rows.end() || ++count > most_named)
      continue;
    text +=
        (count > 1 ? ", " : "") + cited(statistic.path + "." + statistic.name) + " " + state_of(first->means, own_unit);
    if (!statistic.stretches.empty())
      text +=
          " in the first of " + std::to_string(std::ranges::count_if(rows, is_short)) + " stretches that fall short";
  }
  if (count == 0)
    return std::nullopt;
  return count > most_named ? text + ", and " + std::to_string(count - most_named) + " more fall short" : text;
}

Precision read_precision(std::string_view text) {
  std::string_view number = trim(text);
  const bool is_relative = number.ends_with('%');
  number.remove_suffix(is_relative ? 1 : 0);
  const std::string wanted = cited(text) + " is not a share above 0, such as 2%, or an amount, such as 0.5";
  double amount = 0;
  try {
    amount = read_real(trim(number));
  } catch (const BadInput&) {
    throw BadInput(wanted);
  }
  if (amount <= 0 || !std::isfinite(amount))
    throw BadInput(wanted);
  return {.half_width = is_relative ? amount / 100 : amount, .is_relative = is_relative};
}

} // namespace devs
