#pragma once

#include "devs/arithmetic.h"
#include "segment/date_syntax.h"

#include <exception>
#include <map>
#include <string>

namespace devs {

/// Turns the dates of a run into times. The earliest date gives the epoch, and any row may tell day from month, so a
/// first reading of the inputs may have to guess. If it did, they are read again once the calendar is settled.
class Calendar {
public:
  /// What is known of the dates in one column of a file, or in one option.
  struct Column {
    bool is_in_file = false;
    std::optional<DateOrder> order;
    std::string telling_date; ///< the one that told the order
    /// Among the dates that came before the order was known, for each order.
    std::map<DateOrder, std::chrono::sys_seconds> earliest;
  };

  /// For `--epoch` and `--dates`. Throws BadInput.
  void start(const std::optional<std::string>& epoch, std::optional<DateOrder> order);

  /// They last as long as the calendar does.
  Column& column(const std::string& file, std::size_t number);
  Column& option(const std::string& name) { return columns_[{name, SIZE_MAX}]; }

  /// As `read_time`, but also reads dates, clock times and weekdays.
  Time read(std::string_view text, std::int64_t ticks_per_second, Column& column);

  /// Whether a time that was read may be wrong.
  bool has_guessed() const { return has_guessed_; }
  /// If allowed, `read` throws this when a date tells the order of those before it. To start again at once is quicker
  /// than to read all that follows twice.
  struct FreshStart : std::exception {};
  void allow_fresh_starts(bool allowed) { may_start_afresh_ = allowed; }
  /// Ends the first reading. From then on, what would be a guess is an error.
  void settle();

  /// As the run's clocks show it, whatever their offset is.
  std::optional<std::chrono::sys_seconds> epoch() const { return epoch_; }
  /// As `--epoch` takes it.
  std::string epoch_text() const;

private:
  DateOrder order_of(const WrittenDate& written, std::string_view text, Column& column);
  std::chrono::sys_seconds moment_of(const WrittenDate& written, std::string_view text, DateOrder order);
  std::chrono::seconds since_epoch(const WrittenDate& written, std::string_view text, Column& column);
  void include(std::chrono::sys_seconds moment);

  std::optional<std::chrono::sys_seconds> epoch_;
  std::optional<std::chrono::minutes> offset_;
  std::optional<DateOrder> given_order_;
  std::map<std::pair<std::string, std::size_t>, Column> columns_;
  bool may_start_afresh_ = false;
  bool is_epoch_given_ = false, is_settled_ = false, has_guessed_ = false, has_used_epoch_ = false;
};

/// Where a value is read. With no calendar, it can hold no dates.
struct Dating {
  Calendar* calendar = nullptr;
  Calendar::Column* column = nullptr;
};

/// As natives and the kernel hold it.
inline std::optional<std::int64_t> epoch_seconds(std::optional<std::chrono::sys_seconds> epoch) {
  return epoch ? std::optional(epoch->time_since_epoch().count()) : std::nullopt;
}

} // namespace devs
