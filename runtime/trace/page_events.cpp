#include "trace/page_events.h"

#include "text/format.h"
#include "trace/page_string.h"

namespace devs {
namespace {

// What a browser still opens in a few seconds.
constexpr std::size_t most_page_events = 500'000, most_page_bytes = std::size_t{64} << 20;
constexpr std::size_t most_tail_events = 50'000, most_tail_bytes = std::size_t{8} << 20;

constexpr std::size_t longest_inline_text = 24; // any number fits
constexpr std::size_t texts_in_block = 256;     // as in viewer/recording.ts

} // namespace

void PageEvents::cut_if_full(Time time) {
  if (written_ >= most_page_events || bytes_ >= most_page_bytes)
    cut(time);
}

void PageEvents::append_text(std::string& out, std::string_view text) {
  if (cut_at_ || text.size() <= longest_inline_text)
    return append_page_string(out, text);
  std::string& block = text_count_ % texts_in_block == 0 ? text_blocks_.emplace_back() : text_blocks_.back() += ',';
  const std::size_t before = block.size();
  append_page_string(block, text);
  bytes_ += block.size() - before;
  append_int(out, static_cast<std::int64_t>(text_count_++));
}

void PageEvents::add(PageEvent event) {
  if (!cut_at_)
    return write(event);
  ++left_out_;
  tail_bytes_ += event.json.size();
  tail_.push_back(std::move(event));
  while (tail_.size() > 1 && (tail_.size() > most_tail_events || tail_bytes_ > most_tail_bytes))
    drop_from_tail();
}

void PageEvents::write(const PageEvent& event) {
  written_ += event.is_counted ? 1 : 0;
  bytes_ += event.json.size();
  file_.buffer().append(std::exchange(separator_, ",\n")).append(event.json);
  file_.appended();
}

void PageEvents::drop_from_tail() {
  using enum PageEvent::Role;
  PageEvent event = std::move(tail_.front());
  tail_.pop_front();
  tail_bytes_ -= event.json.size();
  if (event.role == Nothing)
    return;
  const auto standing = standings_.try_emplace(event.subject).first;
  const auto& [component, process] = event.subject;
  if (event.role == Death && standing->second.birth) // the page need never hear of it, nor of a component's processes
    standings_.erase(standing, process.empty() ? standings_.lower_bound({component + 1, ""}) : std::next(standing));
  else
    (event.role == Birth ? standing->second.birth : standing->second.latest).emplace(dropped_++, std::move(event));
}

Time PageEvents::write_tail() {
  std::map<std::size_t, const PageEvent*> earlier;
  for (const auto& [subject, standing] : standings_)
    for (const auto* kept : {&standing.birth, &standing.latest})
      if (*kept)
        earlier.emplace((*kept)->first, &(*kept)->second);
  for (const auto& [place, event] : earlier)
    write(*event);
  for (const PageEvent& event : tail_)
    write(event);
  left_out_ -= earlier.size() + tail_.size();
  return tail_.empty() ? cut_at_.value_or(0) : tail_.front().time;
}

void PageEvents::write_texts() {
  for (const std::string& block : text_blocks_) {
    file_.buffer().append(R"(<script class="texts" type="application/json">[)").append(block).append("]</script>\n");
    file_.appended();
  }
}

} // namespace devs
