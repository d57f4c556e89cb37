#pragma once

#include "files/console.h"
#include "files/output_file.h"

#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace devs {

/// A row of the output segment, or a `print`, as a part has made it.
struct Line {
  std::string stamp;
  std::string text; ///< with its line end
  bool is_row;
};

void put_lines(std::string& out, const std::vector<Line>& lines);
std::vector<Line> take_lines(std::string_view& in);

/// Shows the lines of all parts in the order of a run that is not split.
class Scribe {
public:
  /// The file is null if no part makes rows.
  Scribe(Console& console, OutputFile* output) : console_(console), output_(output) {}

  /// Those of one part must be added in the order of their making.
  void add(std::vector<Line> lines);
  /// Shows those with this stamp or a lesser one. No more of those may come.
  void show_up_to(const std::string& stamp);

private:
  struct ByStamp {
    bool operator()(const Line& a, const Line& b) const { return a.stamp < b.stamp; }
  };

  Console& console_;
  OutputFile* output_;
  std::multiset<Line, ByStamp> waiting_;
};

} // namespace devs
