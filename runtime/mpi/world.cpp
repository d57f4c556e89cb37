#include "mpi/world.h"

#include "base/bad_input.h"

#include <algorithm>
#include <climits>
#include <mpi.h>
#include <thread>

namespace devs {

World::World() {
  int provided = 0;
  MPI_Init_thread(nullptr, nullptr, MPI_THREAD_FUNNELED, &provided);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank_);
  MPI_Comm_size(MPI_COMM_WORLD, &size_);
}

World::~World() { MPI_Finalize(); }

void World::send(int receiver, std::string_view bytes) const {
  if (bytes.size() > INT_MAX)
    throw BadInput("under MPI, the statistics of one run are limited to 2 GB");
  MPI_Send(bytes.data(), static_cast<int>(bytes.size()), MPI_BYTE, receiver, 0, MPI_COMM_WORLD);
}

bool World::has_letter() const {
  int found = 0;
  MPI_Iprobe(MPI_ANY_SOURCE, 0, MPI_COMM_WORLD, &found, MPI_STATUS_IGNORE);
  return found != 0;
}

std::optional<World::Letter> World::poll() {
  if (!has_letter()) {
    std::this_thread::sleep_for(nap_);
    nap_ = std::min(2 * nap_, longest_nap);
    return std::nullopt;
  }
  nap_ = shortest_nap;
  MPI_Status status;
  MPI_Probe(MPI_ANY_SOURCE, 0, MPI_COMM_WORLD, &status);
  int size = 0;
  MPI_Get_count(&status, MPI_BYTE, &size);
  Letter letter{.sender = status.MPI_SOURCE, .bytes = std::string(size, '\0')};
  MPI_Recv(letter.bytes.data(), size, MPI_BYTE, letter.sender, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
  return letter;
}

} // namespace devs
