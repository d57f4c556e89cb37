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

void World::exchange(std::vector<std::string>& bytes) {
  std::vector<std::uint64_t> sizes(size_), sizes_received(size_);
  std::ranges::transform(bytes, sizes.begin(), &std::string::size);
  MPI_Alltoall(sizes.data(), 1, MPI_UINT64_T, sizes_received.data(), 1, MPI_UINT64_T, MPI_COMM_WORLD);

  std::vector<MPI_Request> requests;
  // MPI counts in ints.
  const auto in_pieces = [&](std::string& text, int rank, auto start) {
    constexpr int exchange_tag = 1;
    for (std::size_t done = 0; done < text.size(); done += INT_MAX)
      start(&text[done], static_cast<int>(std::min<std::size_t>(text.size() - done, INT_MAX)), MPI_BYTE, rank,
            exchange_tag, MPI_COMM_WORLD, &requests.emplace_back());
  };
  received_.resize(size_);
  for (int rank = 0; rank < size_; ++rank) {
    if (rank == rank_)
      continue;
    received_[rank].resize(sizes_received[rank]);
    in_pieces(received_[rank], rank, MPI_Irecv);
    in_pieces(bytes[rank], rank, MPI_Isend);
  }
  MPI_Waitall(static_cast<int>(requests.size()), requests.data(), MPI_STATUSES_IGNORE);
  received_[rank_].swap(bytes[rank_]);
  bytes.swap(received_);
}

void World::send(unsigned receiver, std::string_view bytes) const {
  if (bytes.size() > INT_MAX)
    throw BadInput("under MPI, the statistics of one run are limited to 2 GB");
  MPI_Send(bytes.data(), static_cast<int>(bytes.size()), MPI_BYTE, static_cast<int>(receiver), 0, MPI_COMM_WORLD);
}

bool World::has_note() const {
  int found = 0;
  MPI_Iprobe(MPI_ANY_SOURCE, 0, MPI_COMM_WORLD, &found, MPI_STATUS_IGNORE);
  return found != 0;
}

std::optional<World::Note> World::poll() {
  if (!has_note()) {
    std::this_thread::sleep_for(nap_);
    nap_ = std::min(2 * nap_, longest_nap);
    return std::nullopt;
  }
  nap_ = shortest_nap;
  MPI_Status status;
  MPI_Probe(MPI_ANY_SOURCE, 0, MPI_COMM_WORLD, &status);
  int size = 0;
  MPI_Get_count(&status, MPI_BYTE, &size);
  Note note{.sender = static_cast<unsigned>(status.MPI_SOURCE), .bytes = std::string(size, '\0')};
  MPI_Recv(note.bytes.data(), size, MPI_BYTE, status.MPI_SOURCE, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
  return note;
}

} // namespace devs
