#pragma once

#include "devs/abi.h"
#include "files/output_file.h"

#include <cstdint>
#include <deque>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

namespace devs {

/// One row of an HTML trace.
struct PageEvent {
  /// What it tells of its subject.
  enum class Role : std::uint8_t { Nothing, Birth, State, Death };
  /// The number of a component on the page, and the name of one of its processes or nothing.
  using Subject = std::pair<std::int64_t, std::string>;

  Time time;
  Subject subject;
  Role role = Role::Nothing;
  bool is_counted = true; ///< against the limit; first states have room in any case
  std::string json;
};

/// Chooses the events that a page has room for. The first are written at once, up to the *cut*. Of later ones it keeps
/// the *tail*, which is the latest, and of those before the tail the few that say how things stood when it began. So
/// each event after the cut must be whole without the others.
class PageEvents {
public:
  explicit PageEvents(OutputFile& file) : file_(file) {}

  /// Before the row of an event is made.
  void cut_if_full(Time time);
  void cut(Time time) { cut_at_ = cut_at_.value_or(time); }
  std::optional<Time> cut_at() const { return cut_at_; }

  /// Appends a JSON string, or the number of one that the page reads only when it shows it.
  void append_text(std::string& out, std::string_view text);
  void add(PageEvent event);

  /// Gives the time at which the tail begins. Only after a cut.
  Time write_tail();
  std::size_t written() const { return written_; }
  std::size_t left_out() const { return left_out_; }
  /// Elements that hold the numbered texts.
  void write_texts();

private:
  struct Standing {
    std::optional<std::pair<std::size_t, PageEvent>> birth, latest; ///< with their places in the run
  };

  void write(const PageEvent& event);
  void drop_from_tail();

  OutputFile& file_;
  std::size_t written_ = 0, left_out_ = 0, bytes_ = 0, text_count_ = 0, tail_bytes_ = 0, dropped_ = 0;
  const char* separator_ = "\n";
  std::deque<std::string> text_blocks_;
  std::optional<Time> cut_at_;
  std::deque<PageEvent> tail_;
  std::map<PageEvent::Subject, Standing> standings_;
};

} // namespace devs
