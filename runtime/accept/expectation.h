#pragma once

#include "experiment/plan.h"

#include <string>

namespace devs {

/// The rows of a segment that are judged, and the words for how a model departs from them. Rows go by their index.
class Expectation {
public:
  explicit Expectation(const Plan& plan);

  /// The first row past the plan's `until`.
  std::size_t end() const { return end_; }
  /// `infinity` for `end`.
  Time time_of(std::size_t row) const { return row < end_ ? plan_.segment.row(row).time : infinity; }
  /// The first at or after `row`, or `end`.
  std::size_t next_output(std::size_t row) const;

  /// `port,value`. Two outputs are the same if their texts are.
  std::string text_of(const Message& output) const;
  std::string text_of(std::size_t row) const { return text_of(plan_.segment.message(row)); }
  /// An output and its time, in words.
  std::string timed(const std::string& text, Time time) const;

  /// `instead` finishes "but the model ...".
  std::string missing(std::size_t row, const std::string& instead) const;
  /// The model gave an output for which the segment, which goes on with `row`, has no place.
  std::string unexpected(std::size_t row, const std::string& text, Time time) const;
  std::string faulted(std::size_t row, const Fault& fault) const;

private:
  std::string place_of(std::size_t row) const;

  const Plan& plan_;
  std::size_t end_ = 0;
};

} // namespace devs
