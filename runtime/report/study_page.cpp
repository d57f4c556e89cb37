#include "report/study_page.h"

#include "report/study_json.h"

#include <report_page.h>

namespace devs {
namespace {

constexpr std::size_t most_report_megabytes = 128;

} // namespace

StudyPage::StudyPage(const std::string& path, const Study& study) : file_(path), study_(study) {
  file_.buffer().append(page_before_study) += "{" + json_members_of(study) + R"(,"points":[)";
}

void StudyPage::add_item(const std::string& json) {
  if (bytes_ + json.size() > most_report_megabytes << 20) {
    ++left_out_;
    return;
  }
  bytes_ += json.size();
  file_.buffer().append(file_.buffer().ends_with('[') ? "" : ",") += json;
}

void StudyPage::add(const PointResult& point) {
  const Arrangement arrangement = arrange(point.statistics);
  std::string& out = file_.buffer();
  out.append(out.ends_with('[') ? "" : ",") += R"({"labels":)" + json_of(point.labels) + R"(,"results":[)";
  for (const StatisticResult* statistic : arrangement.singles)
    add_item(json_of(*statistic, study_));
  out += R"(],"arrays":[)";
  for (const StatisticArray& array : arrangement.arrays)
    add_item(json_of(array));
  out += "]}";
  file_.appended();
}

std::optional<std::string> StudyPage::close(std::vector<std::string> notes) {
  std::optional<std::string> warning;
  if (left_out_ != 0) {
    warning = "a report holds " + std::to_string(most_report_megabytes) + " MB of figures, so " +
              std::to_string(left_out_) + " results are left out; choose some with --stats-only";
    notes.push_back("Incomplete: " + *warning + ".");
  }
  file_.buffer().append(R"(],"notes":)" + json_of(notes) + "}") += page_after_study;
  file_.close();
  return warning;
}

} // namespace devs
