#pragma once

#include "experiment/splitter.h"

#include <chrono>
#include <optional>
#include <string>
#include <string_view>

namespace devs {

/// This process among the ranks of an MPI job. One thread may use it. An error in MPI ends the whole job.
class World final : public Ranks {
public:
  struct Note {
    unsigned sender;
    std::string bytes;
  };

  World();
  World(const World&) = delete;
  World& operator=(const World&) = delete;
  ~World() override;

  unsigned rank() const override { return rank_; }
  unsigned size() const override { return size_; }
  void exchange(std::vector<std::string>& bytes) override;

  void send(unsigned receiver, std::string_view bytes) const;
  bool has_note() const;
  /// If there is none it sleeps a moment, since MPI's own waiting would spin on a core that could do runs.
  std::optional<Note> poll();

private:
  static constexpr std::chrono::microseconds shortest_nap{10}, longest_nap{1000};

  int rank_ = 0, size_ = 1;
  std::vector<std::string> received_; ///< kept for their memory
  std::chrono::microseconds nap_ = shortest_nap;
};

} // namespace devs
