#pragma once

#include "delays/letter.h"
#include "delays/mail.h"
#include "kernel/context.h"
#include "kernel/listener.h"
#include "kernel/network.h"
#include "kernel/post.h"
#include "kernel/prefetcher.h"
#include "kernel/timer_queue.h"

#include <cstdint>
#include <span>
#include <string>
#include <unordered_map>
#include <utility>
#include <vector>

namespace devs {

/// Keeps letters until they arrive. They lie in the simulation's pool, and wait in a queue like that of the agenda.
class PostOffice final : public Post {
public:
  explicit PostOffice(Context& context);

  /// The letter takes over the contents.
  void post(std::uint32_t delay, std::uint32_t holder, std::uint32_t target, Vertex destination, Time arrival,
            const void* contents);
  Time next_arrival(Time horizon) override;
  void deliver() override;
  std::vector<const Letter*> letters() const override;
  void* post_again(const Letter& letter) override;
  std::uint32_t& posted_now() override {
    if (std::exchange(serial_time_, context_.now) != context_.now)
      serial_ = 0;
    return serial_;
  }

  // For a part of a split run.
  /// By part. The caller empties them.
  std::span<Mail> outgoing() { return outgoing_; }
  std::uint64_t sent_away() const { return sent_away_; }
  /// Between steps. They all arrive later.
  void take_in(const Mail& mail);
  /// While letters are delivered, the one whose turn it is.
  const Letter& arriving() const { return *arriving_; }

private:
  /// What is needed for every letter of a delay.
  struct Lane {
    std::uint32_t model; ///< of its targets, if they are records; else `none`
    std::uint32_t record_size;
    std::uint32_t letter_size;
    std::uint32_t stock; ///< in `stocks_`
  };

  static Letter& letter_of(Timer timer) { return *reinterpret_cast<Letter*>(timer.component); }
  const TypeInfo& type_of(const Letter& letter) const { return *context_.program->delays[letter.delay].contents; }
  Posting posting_of(const Letter& letter) const;
  bool needs_lineage(const Letter& letter) const;
  void write_lineage(Letter& letter);
  Letter& allocate(const Letter& heading);
  [[gnu::noinline]] void send_away(Letter heading, const void* contents, Mail& mail);
  void report_posted(const Letter& letter);
  /// The innermost member that its coupling lies in; may be `none`.
  std::uint32_t member_of(const Letter& letter) const {
    return context_.population ? network_.member_of_instance(letter.holder) : none;
  }
  void sweep();
  bool is_void(const Letter& letter) const;
  void fetch_ahead(std::size_t delivered);
  void discard(Letter& letter);

  Context& context_;
  Network& network_;
  TimerQueue queue_;
  static constexpr std::int64_t least_sweep_count = 1024;
  std::int64_t count_ = 0, sweep_count_ = least_sweep_count;
  Time serial_time_ = 0; ///< the instant in which `serial_` counts
  std::uint32_t serial_ = 0;

  std::vector<Letter*> arrived_;
  const Letter* arriving_ = nullptr;
  std::uint32_t branch_ = 0; ///< how many letters that one has led to
  std::string lineage_;
  std::unordered_map<const Letter*, std::string> sender_paths_; ///< only for listeners

  std::vector<Mail> outgoing_;
  std::uint64_t sent_away_ = 0;

  Prefetcher prefetcher_;
  std::vector<Lane> lanes_; ///< by delay
  /// The memory of letters that have arrived, by size. Unlike the pool's linked lists, these can be fetched ahead.
  std::vector<std::vector<void*>> stocks_;
};

} // namespace devs
