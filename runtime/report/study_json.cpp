#include "report/study_json.h"

#include "trace/page_string.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

namespace devs {
namespace {

constexpr int all_digits = 15, drawn_digits = 5;

std::string json_figure(std::optional<double> value, int digits = all_digits) {
  if (!value || !std::isfinite(*value))
    return "null";
  std::array<char, 32> text;
  return {text.data(), std::to_chars(text.begin(), text.end(), *value, std::chars_format::general, digits).ptr};
}

std::string json_truth(bool value) { return value ? "true" : "false"; }

template <class Items, class Writer>
std::string json_list(const Items& items, const Writer& json_of_item) {
  std::string json = "[";
  for (const auto& item : items)
    json.append(json.size() == 1 ? "" : ",").append(json_of_item(item));
  return json + "]";
}

std::string json_pair(const Estimate& estimate, int digits = all_digits) {
  return json_figure(estimate.value, digits) + "," + json_figure(estimate.half_width, drawn_digits);
}

template <class Measured>
std::string json_identity(const Measured& measured) {
  std::string json = R"("path":)";
  append_page_string(json, measured.path);
  append_page_string(json += R"(,"name":)", measured.name);
  return json + R"(,"isWatch":)" + json_truth(measured.is_watch) + R"(,"isTime":)" + json_truth(measured.is_time);
}

/// Each value with the share at or below it. Of many values, only those that add enough to be seen.
std::vector<std::pair<double, double>> rising_shares(const QuantileSketch& sketch) {
  constexpr std::size_t most_shares = 400;
  std::vector<std::pair<double, double>> weights, shares;
  double total = 0, below = 0;
  for (const auto& [value, weight] : sketch.buckets())
    if (weight > 0)
      weights.emplace_back(value, weight);
  std::ranges::sort(weights);
  for (const auto& [value, weight] : weights)
    total += weight;
  const double least_step = weights.size() > most_shares / 8 ? 1.0 / most_shares : 0;
  for (const auto& [value, weight] : weights) {
    below += weight;
    if (std::isfinite(value) && below / total - (shares.empty() ? 0 : shares.back().second) >= least_step)
      shares.emplace_back(value, below / total);
  }
  return shares;
}

/// Empty if no value is a number.
std::vector<double> spread_of(const Summary& all) {
  if (all.moments.min > all.moments.max)
    return {};
  std::vector<double> spread = all.sketch.percentiles(std::array{50, 90, 99});
  spread.insert(spread.begin(), all.moments.min);
  spread.push_back(all.moments.max);
  return spread;
}

/// The stretches that were asked for, or else the outline, each with its start.
std::vector<std::pair<Time, Estimate>> course_of(const StatisticResult& statistic, const Study& study) {
  std::vector<std::pair<Time, Estimate>> course;
  course.reserve(statistic.stretches.size() + statistic.outline.size());
  for (const Figures& stretch : statistic.stretches)
    course.emplace_back(stretch.from, stretch.mean());
  for (const Moments& means : statistic.outline)
    course.emplace_back(((study.outline_start / study.outline_every) + std::ssize(course)) * study.outline_every,
                        estimate_of(means));
  return course;
}

} // namespace

std::string json_of(const StatisticResult& statistic, const Study& study) {
  const Figures& whole = statistic.whole;
  const Estimate mean{whole.mean().value, whole.means.count > 1 ? whole.mean().half_width : whole.batch_half_width};
  std::string json = "{" + json_identity(statistic) + R"(,"replications":)" + std::to_string(whole.replications) +
                     R"(,"count":)" + std::to_string(whole.all.moments.count) + R"(,"mean":[)" + json_pair(mean) + "]";
  if (whole.difference().value)
    json += R"(,"difference":[)" + json_pair(whole.difference()) + "]";
  json += R"(,"spread":)" + json_list(spread_of(whole.all), [](double value) { return json_figure(value); });
  json += R"(,"shares":)" + json_list(rising_shares(whole.all.sketch), [](const auto& step) {
            return "[" + json_figure(step.first, drawn_digits) + "," + json_figure(step.second, drawn_digits) + "]";
          });
  json += R"(,"course":)" + json_list(course_of(statistic, study), [&](const auto& stretch) {
            const double from = static_cast<double>(stretch.first) / static_cast<double>(study.ticks_per_second);
            return "[" + json_figure(from) + "," + json_pair(stretch.second, drawn_digits) + "]";
          });
  return json + "}";
}

std::string json_of(const StatisticArray& array) {
  const auto whole_number = [](std::int64_t number) { return std::to_string(number); };
  return "{" + json_identity(array) + R"(,"first":)" + json_list(array.first, whole_number) + R"(,"size":)" +
         json_list(array.size, whole_number) + R"(,"means":)" +
         json_list(array.means, [](double mean) { return json_figure(mean, drawn_digits); }) + "}";
}

std::string json_of(const std::vector<std::string>& texts) {
  return json_list(texts, [](const std::string& text) {
    std::string json;
    append_page_string(json, text);
    return json;
  });
}

std::string json_members_of(const Study& study) {
  std::string json = R"("model":)";
  append_page_string(json, study.model);
  append_page_string(json += R"(,"command":)", study.command);
  json += R"(,"parameters":)" + json_list(study.parameters, [](const auto& parameter) {
            return json_of(std::vector{parameter.first, parameter.second});
          });
  json += R"(,"swept":)" + json_list(study.swept, [](const Study::Swept& swept) {
            std::string member = R"({"name":)";
            append_page_string(member, swept.name);
            return member + R"(,"isTime":)" + json_truth(swept.is_time) + "}";
          });
  if (study.epoch)
    json += R"(,"epoch":)" + std::to_string(study.epoch->time_since_epoch().count());
  return json + R"(,"until":)" + json_figure(study.until) + R"(,"every":)" + json_figure(study.every) + R"(,"cycle":)" +
         json_figure(study.cycle) + R"(,"warmup":)" + json_figure(study.warmup) + R"(,"seed":")" +
         std::to_string(study.seed) + '"';
}

} // namespace devs
