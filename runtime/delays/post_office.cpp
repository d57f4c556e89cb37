#include "delays/post_office.h"

#include "collections/block.h"
#include "collections/encoding.h"
#include "collections/ordered_bytes.h"
#include "collections/value.h"
#include "devs/limits.h"
#include "kernel/population.h"
#include "kernel/reporter.h"

#include <algorithm>
#include <cstring>
#include <map>
#include <new>
#include <string>
#include <utility>

namespace devs {
namespace {

constexpr TypeInfo lineage_type{.name = "string", .kind = TypeKind::String, .managed = true, .size = 8, .stride = 1};

/// How many letters apart the stages of fetching are, and the first of them. It is far ahead, because the letters of
/// an instant are all read to sort them.
constexpr std::size_t spacing = 6, letter_stage = 8;

/// Gives the size. Most are nothing or one word, which need no call.
std::size_t copy_contents(void* to, const void* from, std::size_t size) {
  if (size == sizeof(std::uint64_t))
    std::memcpy(to, from, sizeof(std::uint64_t));
  else if (size != 0)
    std::memcpy(to, from, size);
  return size;
}

} // namespace

// No letter is cancelled, so the queue never needs to be purged.
PostOffice::PostOffice(Context& context)
    : context_(context), network_(*context.network), queue_(limits::letters), prefetcher_(context) {
  if (context.part && context.part->partition)
    outgoing_.resize(context.part->partition->parts);
  std::map<std::uint32_t, std::uint32_t> stock_by_size;
  for (const DelayInfo& delay : context.program->delays) {
    const DeclarationInfo& declaration = context.program->declarations[delay.declaration];
    const ModelInfo& model = context.program->models[declaration.model];
    const std::uint32_t size = sizeof(Letter) + delay.contents->size;
    lanes_.push_back({.model = model.is_atomic && !declaration.birth ? declaration.model : none,
                      .record_size = model.record_size,
                      .letter_size = size,
                      .stock = stock_by_size.try_emplace(size, stock_by_size.size()).first->second});
  }
  stocks_.resize(stock_by_size.size());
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

bool PostOffice::needs_lineage(const Letter& letter) const {
  return arriving_ || (context_.current ? letter.timed.id >= network_.fixed_count : context_.part != nullptr);
}

void PostOffice::write_lineage(Letter& letter) {
  if (arriving_) { // so two delays in a row order as their sum does
    letter.timed.id = arriving_->timed.id;
    letter.sent = arriving_->sent;
    lineage_ = arriving_->lineage_bytes();
    append_ordered(lineage_, branch_++);
  } else {
    lineage_.clear();
    if (context_.current)
      letter.timed.id = context_.population->locate(network_.place_of(letter.timed.id), lineage_);
    else // any part may post for an input, and their serials cannot be compared
      append_ordered(lineage_, context_.part->claims);
    append_ordered(lineage_, letter.serial);
  }
  letter.lineage = make_bytes(*context_.pool, lineage_);
}

/// Puts it in the queue, with its contents still to be written.
[[gnu::always_inline]] inline Letter& PostOffice::allocate(const Letter& heading) {
  if (count_ == limits::letters) [[unlikely]]
    throw LimitReached("more than " + std::to_string(limits::letters) + " delayed messages would be on their way");
  const Lane& lane = lanes_[heading.delay];
  std::vector<void*>& stock = stocks_[lane.stock];
  if (constexpr std::size_t lead = 12; stock.size() > lead) {
    __builtin_prefetch(stock[stock.size() - lead], 1);
    __builtin_prefetch(static_cast<Letter*>(stock[stock.size() - lead])->contents(), 1);
  } else if (stock.empty()) {
    stock.push_back(context_.pool->allocate(lane.letter_size));
  }
  Letter& letter = *new (stock.back()) Letter(heading);
  stock.pop_back();
  ++count_;
  queue_.add_within_step({.due = letter.arrival(), .component = &letter.timed}, context_.now);
  return letter;
}

void PostOffice::send_away(Letter heading, const void* contents, Mail& mail) {
  if (needs_lineage(heading))
    write_lineage(heading);
  ++sent_away_;
  mail.earliest = std::min(mail.earliest, heading.arrival());
  mail.bytes.append(reinterpret_cast<const char*>(&heading), sizeof heading);
  if (heading.lineage) {
    encode(lineage_type, static_cast<const void*>(&heading.lineage), mail.bytes);
    release_block(*context_.pool, lineage_type, heading.lineage);
  }
  if (const TypeInfo& type = type_of(heading); type.managed) {
    encode(type, contents, mail.bytes);
    release(*context_.pool, type, contents);
  } else {
    mail.bytes.append(static_cast<const char*>(contents), type.size);
  }
}

void PostOffice::take_in(const Mail& mail) {
  for (std::string_view rest = mail.bytes; !rest.empty();) {
    Letter heading;
    std::memcpy(&heading, rest.data(), sizeof heading);
    rest.remove_prefix(sizeof heading);
    Letter& letter = allocate(heading);
    if (letter.lineage)
      decode(*context_.pool, lineage_type, rest, static_cast<void*>(&letter.lineage));
    if (const TypeInfo& type = type_of(letter); type.managed)
      decode(*context_.pool, type, rest, letter.contents());
    else
      rest.remove_prefix(copy_contents(letter.contents(), rest.data(), type.size));
  }
}

void PostOffice::post(std::uint32_t delay, std::uint32_t holder, std::uint32_t target, Vertex destination, Time arrival,
                      const void* contents) {
  const Letter heading{.timed = {.due = arrival, .id = context_.current ? context_.current->id : none},
                       .sent = context_.now,
                       .serial = posted_now()++,
                       .delay = delay,
                       .holder = holder,
                       .target = target};
  if (const Part* part = context_.part)
    if (const std::uint16_t owner = part->partition->owner_of(destination);
        owner != part->number && owner != Partition::anywhere)
      return send_away(heading, contents, outgoing_[owner]);

  Letter& letter = allocate(heading);
  if (needs_lineage(letter))
    write_lineage(letter);
  copy_contents(letter.contents(), contents, lanes_[delay].letter_size - sizeof(Letter));
  if (const std::uint32_t member = member_of(letter); member != none)
    ++network_.members[member].references;
  if (context_.intercepts) [[unlikely]]
    report_posted(letter);
}

void* PostOffice::post_again(const Letter& letter) {
  Letter& copy = allocate(letter);
  if (const std::uint32_t member = member_of(copy); member != none)
    ++network_.members[member].references;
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

[[gnu::always_inline]] inline void PostOffice::discard(Letter& letter) {
  const TypeInfo& type = type_of(letter);
  if (type.managed)
    release(*context_.pool, type, letter.contents());
  if (letter.lineage)
    release_block(*context_.pool, lineage_type, letter.lineage);
  if (const std::uint32_t member = member_of(letter); member != none)
    context_.population->let_go(member);
  if (context_.intercepts) [[unlikely]]
    sender_paths_.erase(&letter);
  stocks_[lanes_[letter.delay].stock].push_back(&letter);
  --count_;
}

/// A void letter keeps its member's entries in the tables, and may not come up for a long time.
void PostOffice::sweep() {
  std::vector<Timer> timers;
  queue_.for_each([&](Timer timer) { timers.push_back(timer); });
  queue_.clear();
  for (const Timer timer : timers) {
    if (is_void(letter_of(timer)))
      discard(letter_of(timer));
    else
      queue_.add_within_step(timer, context_.now);
  }
  sweep_count_ = (2 * count_) + least_sweep_count;
}

Time PostOffice::next_arrival(Time horizon) {
  if (context_.population && count_ > sweep_count_) [[unlikely]]
    sweep();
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

/// Many letters lie far apart, as do their receivers. Each stage reads what the one before has fetched. It is called
/// for one letter at a time, since requests in bursts would wait for each other.
[[gnu::always_inline]] inline void PostOffice::fetch_ahead(std::size_t delivered) {
  const auto letter_at = [&](std::size_t stage) -> const Letter* {
    const std::size_t index = delivered + (stage * spacing);
    if (index < arrived_.size())
      return arrived_[index];
    const std::span<const Timer> upcoming = queue_.upcoming();
    return index - arrived_.size() < upcoming.size() ? &letter_of(upcoming[index - arrived_.size()]) : nullptr;
  };
  const auto receiver_at = [&](std::size_t stage) -> const Component* {
    const Letter* letter = letter_at(stage);
    if (!letter || lanes_[letter->delay].model == none)
      return nullptr;
    const Lane& lane = lanes_[letter->delay];
    return reinterpret_cast<Component*>(context_.records[lane.model] +
                                        (std::size_t{letter->target} * lane.record_size));
  };
  if (const Letter* letter = letter_at(letter_stage)) {
    __builtin_prefetch(letter);
    __builtin_prefetch(letter->contents());
  }
  if (const Component* receiver = receiver_at(2))
    prefetcher_.fetch_record(receiver);
  if (const Component* receiver = prefetcher_.any_blocks() ? receiver_at(1) : nullptr) {
    prefetcher_.fetch_blocks(*receiver);
    prefetcher_.fetch_routes(*receiver);
  }
}

void PostOffice::deliver() {
  arrived_.clear();
  for (const Timer timer : queue_.upcoming()) {
    if (timer.due != context_.now)
      break;
    arrived_.push_back(&letter_of(timer));
    queue_.drop_first();
  }
  constexpr std::int64_t many = 4096;
  const bool fetches = count_ > many;
  if (fetches && queue_.upcoming().size() <= letter_stage * spacing)
    queue_.top_up();
  if (arrived_.size() > 1)
    std::ranges::sort(arrived_, [](const Letter* a, const Letter* b) { return precedes(*a, *b); });

  context_.current = nullptr;
  context_.phase = Phase::Letters;
  for (std::size_t index = 0; index < arrived_.size(); ++index) {
    if (fetches)
      fetch_ahead(index);
    Letter* letter = arrived_[index];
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
