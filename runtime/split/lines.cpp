#include "split/lines.h"

#include "base/plain_bytes.h"

#include <utility>

namespace devs {

void put_lines(std::string& out, const std::vector<Line>& lines) {
  put(out, lines.size());
  for (const auto& [stamp, text, is_row] : lines) {
    put(out, stamp);
    put(out, text);
    put(out, is_row);
  }
}

std::vector<Line> take_lines(std::string_view& in) {
  std::vector<Line> lines(take<std::size_t>(in));
  for (Line& line : lines)
    line = {.stamp = take<std::string>(in), .text = take<std::string>(in), .is_row = take<bool>(in)};
  return lines;
}

void Scribe::add(std::vector<Line> lines) {
  for (Line& line : lines)
    waiting_.insert(waiting_.end(), std::move(line));
}

void Scribe::show_up_to(const std::string& stamp) {
  while (!waiting_.empty() && waiting_.begin()->stamp <= stamp) {
    const Line line = std::move(waiting_.extract(waiting_.begin()).value());
    if (line.is_row) {
      output_->buffer() += line.text;
      output_->appended();
    } else {
      console_.say(line.text);
    }
  }
}

} // namespace devs
