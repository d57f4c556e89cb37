#include "experiment/ledger.h"

#include "snapshot/figures.h"

namespace devs {
namespace {

std::string pack_result(const RunResult& result) {
  Packer out;
  out.array(5).integer(result.end).boolean(result.passed_last_tick);
  result.ending == RunResult::Ending::Faulted ? out.text(result.fault) : out.nil();
  out.array(result.warnings.of_kinds.size());
  for (const RequestWarnings::Warning& warning : result.warnings.of_kinds)
    out.array(2).text(warning.text).natural(warning.components);
  out.array(result.series.size());
  for (const Series& series : result.series)
    pack_series(out, series);
  return std::string(out.packed());
}

RunResult unpack_result(std::string_view packed, const Measuring& measuring) {
  Unpacker in(packed);
  RunResult result;
  result.end = unpack_moment(in.array(5));
  result.passed_last_tick = in.boolean();
  if (!in.nil()) {
    result.ending = RunResult::Ending::Faulted;
    result.fault = in.text();
  }
  in.array(result.warnings.of_kinds.size());
  for (RequestWarnings::Warning& warning : result.warnings.of_kinds)
    warning = {.text = std::string(in.array(2).text()), .components = in.natural()};
  for (std::size_t left = in.array(); left > 0; --left) {
    const Series& series = result.series.emplace_back(unpack_series(in));
    require_sound(std::ssize(series.stretches) == (measuring.every != 0 ? measuring.rows_per_statistic() : 0),
                  "a statistic has the wrong number of stretches");
  }
  return result;
}

} // namespace

Ledger::Ledger(const Plan& plan, Saver* saver) : plan_(plan), saver_(saver) {
  if (!plan.resumed || plan.resumed->header().experiment.empty())
    return;
  for_each_entry(plan.resumed->file(), [&](const EntryHead& head, Unpacker& in) {
    if (head.kind != Entry::Result)
      return false;
    head.require_items(3);
    const Key key{in.natural(), in.natural()};
    unpack_result(results_[key] = in.skip(), plan.measuring); // so that no table is begun from one that is damaged
    return true;
  });
}

std::optional<RunResult> Ledger::find(std::uint64_t run) const {
  const auto found = results_.find(key_of(run));
  return found == results_.end() ? std::nullopt : std::optional(unpack_result(found->second, plan_.measuring));
}

void Ledger::keep(std::uint64_t run, const RunResult& result) {
  if (!saver_)
    return;
  results_[key_of(run)] = pack_result(result);
  has_news_ = true;
}

void Ledger::save() {
  if (!saver_)
    return;
  saver_->save_experiment([&](const ByteSink& frames) {
    PieceWriter piece(frames);
    for (const auto& [key, result] : results_)
      piece.add(Entry::Result, 3, [&](Packer& out) { out.natural(key.first).natural(key.second).raw(result); });
    piece.finish();
  });
  has_news_ = saver_->has_failed();
}

} // namespace devs
