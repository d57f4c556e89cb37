#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <string_view>

namespace devs {

/// This process among the ranks of an MPI job. One thread may use it. An error in MPI ends the whole job.
class World {
public:
  struct Letter {
    int sender;
    std::string bytes;
  };

  World();
  World(const World&) = delete;
  World& operator=(const World&) = delete;
  ~World();

  int rank() const { return rank_; }
  int size() const { return size_; }

  void send(int receiver, std::string_view bytes) const;
  bool has_letter() const;
  /// If there is none it sleeps a moment, since MPI's own waiting would spin on a core that could do runs.
  std::optional<Letter> poll();

private:
  static constexpr std::chrono::microseconds shortest_nap{10}, longest_nap{1000};

  int rank_ = 0, size_ = 1;
  std::chrono::microseconds nap_ = shortest_nap;
};

} // namespace devs
