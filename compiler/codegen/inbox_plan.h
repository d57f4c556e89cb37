#pragma once

#include "ir/program.h"

#include <cstdint>
#include <optional>

namespace devsc::codegen {

/// A loop over a bag that only adds up a small term of each message, `for v in bag { total += v; }`, which can be done
/// as they arrive because it can neither fail nor tell their order.
struct Fold {
  ir::StmtId loop{};
  std::uint32_t total = 0; ///< a local
  /// For a bag of bools, `v ? if_true : if_false`; else the term is the message.
  std::optional<std::int64_t> if_true, if_false;
  bool is_narrow = false; ///< every term is -1, 0 or 1, so that the sum fits where the count does
};

/// How the messages on an input port wait for the transition: in the least form that the model cannot tell from a bag.
struct Inbox {
  enum class Form : std::uint8_t {
    Folded, ///< only how many there are, their sum, or nothing at all
    Queued, ///< for a handler: one in the record, and a list only if there are more
    Listed, ///< a list, which a whole-bag block reads as it is
  };

  Form form = Form::Folded;
  bool counts = false;
  std::optional<Fold> fold;

  // Set with the record's layout.
  ir::TypeId entry{}, list{}; ///< the entry of a port array is an index and a message
  std::uint32_t count_offset = 0, sum_offset = 0, first_offset = 0, list_offset = 0;
};

Inbox plan_inbox(const ir::Program& program, const ir::Model& model, std::uint32_t port);

} // namespace devsc::codegen
