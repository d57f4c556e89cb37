#include "segment/segment.h"

namespace devs {

Segment::Segment(const ProgramInfo& program, LineReader& lines, Ports ports, Conventions& conventions)
    : file_(lines.name()) {
  SegmentReader reader(program, pool_, lines, ports, conventions);
  if (ports == Ports::Inputs)
    reader.keep_draws_in(draws_);
  while (reader.next())
    add(reader.row(), *reader.value());
}

void Segment::add(const Row& row, const Value& value) {
  retain(value.type(), value.data()); // until the pool goes
  rows_.push_back({row, words_.size()});
  const auto* words = static_cast<const std::uint64_t*>(value.data());
  words_.insert(words_.end(), words, words + ((value.type().size + sizeof *words - 1) / sizeof *words));
}

void Segment::drop_until(Time time) {
  while (!rows_.empty() && rows_.front().row.time <= time)
    rows_.pop_front();
  std::erase_if(draws_, [&](const DrawRow& row) { return row.time <= time; });
}

Message Segment::message(std::size_t index) const {
  const Stored& stored = rows_[index];
  return {.port = stored.row.port, .index = stored.row.index, .value = words_.data() + stored.first_word};
}

void Segment::check_rows(const Simulation& simulation) const {
  for (const Stored& stored : rows_)
    check_row(simulation, stored.row, words_.data() + stored.first_word, file_);
}

Time SegmentInputs::next_time() {
  while (next_ < segment_.size() && segment_.row(next_).is_output)
    ++next_;
  return next_ < segment_.size() ? segment_.row(next_).time : infinity;
}

StreamedInputs::StreamedInputs(const Simulation& simulation, LineReader& lines, Conventions conventions, Time skipped)
    : simulation_(simulation), lines_(lines), conventions_(std::move(conventions)),
      reader_(simulation.program(), pool_, lines, Ports::Inputs, conventions_), skipped_(skipped) {}

Time StreamedInputs::next_time() {
  while (!next_time_ || *next_time_ <= skipped_) {
    next_time_ = reader_.next() ? reader_.row().time : infinity;
    if (next_time_ != infinity)
      check_row(simulation_, reader_.row(), reader_.value()->data(), lines_.name());
  }
  return *next_time_;
}

Message StreamedInputs::take() {
  next_time_.reset();
  return {.port = reader_.row().port, .index = reader_.row().index, .value = reader_.value()->data()};
}

} // namespace devs
