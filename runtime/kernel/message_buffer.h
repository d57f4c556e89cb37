#pragma once

#include "collections/value.h"
#include "kernel/listener.h"

#include <algorithm>
#include <cstdint>
#include <vector>

namespace devs {

/// Holds copies of messages until later in a step. It keeps its memory from step to step.
class MessageBuffer {
public:
  struct Held {
    Component* sender;
    const TypeInfo* type;
    std::uint32_t port, index;
    std::size_t word;
  };

  void add(Component* sender, const TypeInfo& type, const Message& message) {
    const std::size_t word = words_.size();
    words_.resize(word + (type.size / sizeof(std::uint64_t)) + 1);
    std::copy_n(static_cast<const std::byte*>(message.value), type.size, reinterpret_cast<std::byte*>(&words_[word]));
    retain(type, message.value);
    held_.push_back({.sender = sender, .type = &type, .port = message.port, .index = message.index, .word = word});
  }

  std::vector<Held>& held() { return held_; }
  Message message(const Held& held) const {
    return {.port = held.port, .index = held.index, .value = &words_[held.word]};
  }

  void clear(Pool& pool) {
    for (const Held& held : held_)
      release(pool, *held.type, &words_[held.word]);
    held_.clear();
    words_.clear();
  }

private:
  std::vector<Held> held_;
  std::vector<std::uint64_t> words_;
};

} // namespace devs
