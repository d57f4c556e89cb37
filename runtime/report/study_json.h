#pragma once

// The JSON that report_page/study.ts describes.

#include "report/arrays.h"
#include "report/study.h"

namespace devs {

std::string json_of(const StatisticResult& statistic, const Study& study);
std::string json_of(const StatisticArray& array);
std::string json_of(const std::vector<std::string>& texts);
/// All but its points and notes, and without the braces.
std::string json_members_of(const Study& study);

} // namespace devs
