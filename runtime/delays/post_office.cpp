#include "delays/post_office.h"

#include "collections/block.h"
#include "collections/ordered_bytes.h"
#include "collections/value.h"
#include "devs/limits.h"
#include "kernel/population.h"
#include "kernel/reporter.h"

#include <algorithm>
#include <cstring>
#include <new>
#include <string>
#include <utility>

namespace devs {
namespace {

constexpr TypeInfo lineage_type{.name = "string", .kind = TypeKind::String, .managed = true, .size = 8, .stride = 1};

} // namespace

// No letter is cancelled, so the queue never needs to be purged.
PostOffice::PostOffice(Context& context)
    : context_(context), network_(*context.network), queue_(limits::letters), prefetcher_(context) {
  for (const DelayInfo& delay : context.program->delays) {
    const DeclarationInfo& declaration = context.program->declarations[delay.declaration];
    const ModelInfo& model = context.program->models[declaration.model];
    receivers_.push_back(
        {.model = model.is_atomic && !declaration.birth ? declaration.model : none, .record_size = model.record_size});
  }
}

Posting PostOffice::posting_of(const Letter& letter) const {
  const auto path = sender_paths_.find(&letter);
  return {.sender_path = path == sender_paths_.end() ? std::string_view() : path->second,
          .sent = letter.sent,
          .arrival = letter.arrival(),
          .delay = &context_.program->delays[letter.delay],
          .holder = letter.holder,
          .target = letter.target,
          .contents = letter.contents()};
}

void PostOffice::report_posted(const Letter& letter) {
  if (arriving_)
    sender_paths_[&letter] = posting_of(*arriving_).sender_path;
  else if (context_.current)
    sender_paths_[&letter] = network_.path(*context_.current);
  context_.reporter->posted(context_.current, posting_of(letter));
}

void PostOffice::write_lineage(Letter& letter) {
  if (arriving_) { // so two delays in a row order as their sum does
    letter.timed.id = arriving_->timed.id;
    letter.sent = arriving_->sent;
    lineage_ = arriving_->lineage_bytes();
    append_ordered(lineage_, branch_++);
  } else {
    lineage_.clear();
    letter.timed.id = context_.population->locate(letter.timed.id, lineage_);
    append_ordered(lineage_, letter.serial);
  }
  letter.lineage = make_bytes(*context_.pool, lineage_);
}

[[gnu::always_inline]] inline Letter& PostOffice::allocate(const Letter& letter) {
  if (count_ == limits::letters) [[unlikely]]
    throw LimitReached("more than " + std::to_string(limits::letters) + " delayed messages would be on their way");
  return *new (context_.pool->allocate(sizeof(Letter) + type_of(letter).size)) Letter(letter);
}

[[gnu::always_inline]] inline void PostOffice::enqueue(Letter& letter) {
  if (const std::uint32_t member = member_of(letter); member != none)
    ++network_.members[member].references;
  ++count_;
  queue_.add_within_step({.due = letter.arrival(), .component = &letter.timed}, context_.now);
}

void PostOffice::post(std::uint32_t delay, std::uint32_t holder, std::uint32_t target, Time arrival,
                      const void* contents) {
  Letter& letter = allocate({.timed = {.due = arrival, .id = context_.current ? context_.current->id : none},
                             .sent = context_.now,
                             .serial = posted_now()++,
                             .delay = delay,
                             .holder = holder,
                             .target = target});
  if (const std::uint32_t size = type_of(letter).size; size != 0)
    std::memcpy(letter.contents(), contents, size);
  if (arriving_ || (context_.current && letter.timed.id >= network_.fixed_count))
    write_lineage(letter);
  enqueue(letter);
  if (context_.intercepts) [[unlikely]]
    report_posted(letter);
}

void* PostOffice::post_again(const Letter& letter) {
  Letter& copy = allocate(letter);
  enqueue(copy);
  if (context_.intercepts && copy.timed.id != none) { // a snapshot knows a member only by its place in the order
    const bool is_fixed = copy.timed.id < network_.fixed_count && copy.lineage_bytes().starts_with('\xff');
    sender_paths_[&copy] = is_fixed ? network_.path(network_.component(copy.timed.id)) : "?";
  }
  return std::memset(copy.contents(), 0, type_of(copy).size);
}

std::vector<const Letter*> PostOffice::letters() const {
  std::vector<const Letter*> all;
  all.reserve(count_);
  queue_.for_each([&](Timer timer) { all.push_back(&letter_of(timer)); });
  return all;
}

void PostOffice::discard(Letter& letter) {
  const TypeInfo& type = type_of(letter);
  if (type.managed)
    release(*context_.pool, type, letter.contents());
  if (letter.lineage)
    release_block(*context_.pool, lineage_type, letter.lineage);
  if (const std::uint32_t member = member_of(letter); member != none)
    context_.population->let_go(member);
  if (context_.intercepts) [[unlikely]]
    sender_paths_.erase(&letter);
  context_.pool->free(&letter, sizeof(Letter) + type.size);
  --count_;
}

Time PostOffice::next_arrival(Time horizon) {
  for (;;) {
    const Time time = queue_.first(horizon);
    if (!context_.population || time == infinity)
      return time;
    Letter& first = letter_of(queue_.upcoming().front());
    if (!is_void(first))
      return time;
    queue_.drop_first();
    discard(first);
  }
}

/// Whether the member that held its coupling has been deleted.
bool PostOffice::is_void(const Letter& letter) const {
  const std::uint32_t member = member_of(letter);
  return member != none && !network_.members[member].is_alive;
}

/// Many letters lie far apart, as do their receivers. Each stage reads what the one before has fetched.
void PostOffice::fetch_ahead() {
  constexpr std::size_t spacing = 8;
  if (queue_.upcoming().size() <= 3 * spacing)
    queue_.top_up();
  const std::span<const Timer> upcoming = queue_.upcoming();
  const auto receiver_at = [&](std::size_t index) -> const Component* {
    if (index >= upcoming.size())
      return nullptr;
    const Letter& letter = letter_of(upcoming[index]);
    const auto [model, size] = receivers_[letter.delay];
    return model == none ? nullptr
                         : reinterpret_cast<Component*>(context_.records[model] + (std::size_t{letter.target} * size));
  };
  if (3 * spacing < upcoming.size()) {
    const Letter& letter = letter_of(upcoming[3 * spacing]);
    __builtin_prefetch(&letter);
    __builtin_prefetch(letter.contents());
  }
  if (const Component* receiver = receiver_at(2 * spacing))
    prefetcher_.fetch_record(receiver);
  if (const Component* receiver = receiver_at(spacing)) {
    prefetcher_.fetch_blocks(*receiver);
    prefetcher_.fetch_routes(*receiver);
  }
}

void PostOffice::deliver() {
  constexpr std::int64_t many = 4096;
  arrived_.clear();
  while (!queue_.upcoming().empty() && queue_.upcoming().front().due == context_.now) {
    if (count_ > many)
      fetch_ahead();
    arrived_.push_back(&letter_of(queue_.upcoming().front()));
    queue_.drop_first();
  }
  if (arrived_.size() > 1)
    std::ranges::sort(arrived_, [](const Letter* a, const Letter* b) { return precedes(*a, *b); });

  context_.current = nullptr;
  for (Letter* letter : arrived_) {
    if (!is_void(*letter)) {
      arriving_ = letter;
      branch_ = 0;
      context_.instance = letter->holder;
      if (context_.intercepts) [[unlikely]] {
        const Posting posting = posting_of(*letter);
        context_.reporter->arriving(&posting);
      }
      context_.program->delays[letter->delay].arrive(&context_, letter->target, letter->contents());
    }
    discard(*letter);
  }
  arriving_ = nullptr;
  if (context_.intercepts) [[unlikely]]
    context_.reporter->arriving(nullptr);
}

} // namespace devs
