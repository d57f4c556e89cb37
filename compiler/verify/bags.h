#pragma once

#include "collections/value.h"
#include "verify/events.h"
#include "verify/machine.h"

#include <cstdint>
#include <vector>

namespace devsc::verify {

/// Everything that can arrive from outside in one step: the sequences of at most so many messages, since the order of
/// an input file's rows shows in a bag. Those that only swap messages whose order nothing can tell are left out. They
/// are numbered by length, from 0 for no input.
class Bags {
public:
  /// The question may be null. Throws Undecided if there are too many to try.
  Bags(const Machine& machine, Arguments arguments, const Question* question, std::uint32_t longest);

  std::uint32_t size() const { return bags_.size(); }
  void get(std::uint32_t bag, std::vector<devs::Message>& messages) const;

private:
  struct Bag {
    std::uint32_t rest, last_message;
  };

  void list_messages(const devs::Simulation& simulation);

  devs::Pool pool_;
  std::vector<devs::Value> values_;
  std::vector<devs::Message> messages_;
  std::vector<Bag> bags_{{}};
};

} // namespace devsc::verify
