#pragma once

#include "files/output_file.h"
#include "kernel/simulation.h"

#include <cstdint>
#include <string>

namespace devs {

enum class Format : std::uint8_t { Csv, JsonLines };

/// `done`, or `lane[1]`.
void append_port(std::string& out, const PortInfo& port, std::uint32_t index);

/// Writes the outputs of the top model as an event segment.
class SegmentWriter : public Listener {
public:
  SegmentWriter(OutputFile& file, Format format) : file_(file), format_(format) {}

  void write_header();

  void started(Simulation& simulation) override { simulation_ = &simulation; }
  void output(const Message& message) override;

private:
  OutputFile& file_;
  Format format_;
  const Simulation* simulation_ = nullptr;
};

} // namespace devs
