#pragma once

#include "files/output_file.h"
#include "report/study.h"
#include "stats/results.h"

namespace devs {

inline constexpr std::uint64_t most_report_points = 1000;

/// Writes the page of `--report`, a point at a time.
class StudyPage {
public:
  StudyPage(const std::string& path, const Study& study);

  void add(const PointResult& point);
  /// The notes are what a reader must know before trusting the figures. Returns a warning if something did not fit.
  std::optional<std::string> close(std::vector<std::string> notes);

private:
  /// Adds an item to the list that is open, if there is room.
  void add_item(const std::string& json);

  OutputFile file_;
  const Study& study_;
  std::size_t bytes_ = 0;
  std::uint64_t left_out_ = 0;
};

} // namespace devs
