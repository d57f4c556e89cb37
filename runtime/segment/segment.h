#pragma once

#include "segment/segment_reader.h"

#include <deque>
#include <string>
#include <vector>

namespace devs {

/// A whole event segment, read and checked. Any number of runs may share it.
class Segment {
public:
  Segment() = default;
  Segment(const ProgramInfo& program, LineReader& lines, Ports ports, Conventions& conventions);
  /// One that `add` fills.
  explicit Segment(std::string file) : file_(std::move(file)) {}

  /// What the value holds must come from a pool that outlives the segment.
  void add(const Row& row, const Value& value);
  /// Drops the rows up to and including that time.
  void drop_until(Time time);

  const std::string& file() const { return file_; }
  std::size_t size() const { return rows_.size(); }
  const Row& row(std::size_t index) const { return rows_[index].row; }
  Message message(std::size_t index) const;
  /// They do not count as rows.
  std::span<const DrawRow> draws() const { return draws_; }

  void check_rows(const Simulation& simulation) const;

private:
  struct Stored {
    Row row;
    std::size_t first_word;
  };

  Pool pool_;
  std::string file_;
  std::deque<Stored> rows_;
  std::vector<std::uint64_t> words_;
  std::vector<DrawRow> draws_;
};

/// The input rows of a segment.
class SegmentInputs : public InputSource {
public:
  explicit SegmentInputs(const Segment& segment) : segment_(segment) {}

  Time next_time() override;
  Message take() override { return segment_.message(next_++); }

private:
  const Segment& segment_;
  std::size_t next_ = 0;
};

/// Inputs that are read only as the run comes to need them.
class StreamedInputs : public InputSource {
public:
  StreamedInputs(const Simulation& simulation, LineReader& lines, Conventions conventions, Time skipped = -1);

  Time next_time() override;
  Message take() override;

private:
  const Simulation& simulation_;
  const LineReader& lines_;
  Pool pool_;
  Conventions conventions_;
  SegmentReader reader_;
  Time skipped_; ///< the rows up to this time are
  std::optional<Time> next_time_;
};

} // namespace devs
