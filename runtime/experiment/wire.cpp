#include "experiment/wire.h"

#include "base/bad_input.h"
#include "base/plain_bytes.h"

#include <new>

namespace devs {
namespace {

constexpr char result_mark = 'r', failure_mark = 'f', no_memory_mark = 'm';

void put_sketch(std::string& out, const QuantileSketch& sketch) {
  for (const QuantileSketch::Bucket& bucket : sketch.buckets())
    if (bucket.weight != 0)
      put(out, bucket);
  put(out, QuantileSketch::Bucket{});
}

QuantileSketch take_sketch(std::string_view& in) {
  QuantileSketch sketch;
  for (auto bucket = take<QuantileSketch::Bucket>(in); bucket.weight != 0; bucket = take<QuantileSketch::Bucket>(in))
    sketch.add(bucket.value, bucket.weight);
  return sketch;
}

void put_series(std::string& out, const Series& series) {
  put(out, series.path);
  put(out, series.name);
  put(out, series.is_watch);
  put(out, series.is_time);
  put(out, series.place);
  put(out, series.moments);
  put_sketch(out, series.sketch);
  put(out, series.seconds);
  put(out, series.batches);
  put(out, series.stretches.size());
  for (const Series::Stretch& stretch : series.stretches) {
    put(out, stretch.from);
    put(out, stretch.seconds);
    put(out, stretch.summary.moments);
    put_sketch(out, stretch.summary.sketch);
  }
  put(out, series.outline.size());
  for (const double mean : series.outline)
    put(out, mean);
}

Series take_series(std::string_view& in) {
  Series series{.path = take<std::string>(in),
                .name = take<std::string>(in),
                .is_watch = take<bool>(in),
                .is_time = take<bool>(in),
                .place = take<std::uint64_t>(in),
                .moments = take<Moments>(in),
                .sketch = take_sketch(in),
                .seconds = take<double>(in),
                .batches = take<Ratio>(in)};
  series.stretches.resize(take<std::size_t>(in));
  for (Series::Stretch& stretch : series.stretches)
    stretch = {.from = take<Time>(in),
               .seconds = take<double>(in),
               .summary = {.moments = take<Moments>(in), .sketch = take_sketch(in)}};
  series.outline.resize(take<std::size_t>(in));
  for (double& mean : series.outline)
    mean = take<double>(in);
  return series;
}

} // namespace

std::string encode_result(const RunResult& result) {
  std::string out(1, result_mark);
  put(out, result.ending);
  put(out, result.passed_last_tick);
  put(out, result.end);
  put(out, result.totals);
  put(out, result.fault);
  for (const auto& [text, position, components] : result.warnings.of_kinds) {
    put(out, text);
    put(out, position);
    put(out, components);
  }
  for (const Series& series : result.series)
    put_series(out, series);
  return out;
}

std::string encode_failure(const std::exception_ptr& failure, unsigned rank) {
  try {
    std::rethrow_exception(failure);
  } catch (const Interrupt::Raised&) {
    return encode_result({.ending = RunResult::Ending::Interrupted});
  } catch (const std::bad_alloc&) {
    return {no_memory_mark};
  } catch (const std::exception& error) {
    return failure_mark + ("rank " + std::to_string(rank) + ": " + error.what());
  }
}

RunResult decode_result(std::string_view bytes) {
  const char mark = take<char>(bytes);
  if (mark == no_memory_mark)
    throw std::bad_alloc();
  if (mark == failure_mark)
    throw BadInput(std::string(bytes));
  RunResult result{.ending = take<RunResult::Ending>(bytes),
                   .passed_last_tick = take<bool>(bytes),
                   .end = take<Time>(bytes),
                   .totals = take<Totals>(bytes),
                   .fault = take<std::string>(bytes)};
  for (RequestWarnings::Warning& warning : result.warnings.of_kinds)
    warning = {.text = take<std::string>(bytes),
               .position = take<std::string>(bytes),
               .components = take<std::uint64_t>(bytes)};
  while (!bytes.empty())
    result.series.push_back(take_series(bytes));
  return result;
}

} // namespace devs
