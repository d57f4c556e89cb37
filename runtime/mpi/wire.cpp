#include "mpi/wire.h"

#include "base/bad_input.h"

#include <new>
#include <type_traits>

namespace devs {
namespace {

constexpr char result_mark = 'r', failure_mark = 'f', no_memory_mark = 'm';

template <class T>
void put(std::string& out, const T& plain) {
  static_assert(std::is_trivially_copyable_v<T>);
  out.append(reinterpret_cast<const char*>(&plain), sizeof plain);
}

void put(std::string& out, const std::string& text) {
  put(out, text.size());
  out += text;
}

template <class T>
T take(std::string_view& in) {
  if constexpr (std::is_same_v<T, std::string>) {
    const auto size = take<std::size_t>(in);
    std::string text(in.substr(0, size));
    in.remove_prefix(size);
    return text;
  } else {
    T plain{};
    in.remove_prefix(in.copy(reinterpret_cast<char*>(&plain), sizeof plain));
    return plain;
  }
}

void put(std::string& out, const QuantileSketch& sketch) {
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
  put(out, series.moments);
  put(out, series.sketch);
  put(out, series.seconds);
  put(out, series.batches);
  put(out, series.stretches.size());
  for (const Series::Stretch& stretch : series.stretches) {
    put(out, stretch.from);
    put(out, stretch.seconds);
    put(out, stretch.summary.moments);
    put(out, stretch.summary.sketch);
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
  for (const std::string& text : result.warnings.texts)
    put(out, text);
  for (const Series& series : result.series)
    put_series(out, series);
  return out;
}

std::string encode_failure(std::string_view message) { return failure_mark + std::string(message); }

std::string encode_lack_of_memory() { return {no_memory_mark}; }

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
  for (std::string& text : result.warnings.texts)
    text = take<std::string>(bytes);
  while (!bytes.empty())
    result.series.push_back(take_series(bytes));
  return result;
}

} // namespace devs
