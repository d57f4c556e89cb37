#pragma once

#include "files/output_file.h"
#include "kernel/simulation.h"

#include <cstdint>
#include <string>

namespace devs {

enum class Format : std::uint8_t { Csv, JsonLines };

/// `done`, or `lane[1]`.
void append_port(std::string& out, const PortInfo& port, std::uint32_t index);

/// An output of the top model, with its line end.
void append_row(std::string& out, const ProgramInfo& program, Format format, Time time, const Message& message);
void append_header(std::string& out, Format format);

/// Writes the outputs of the top model as an event segment.
class SegmentWriter : public Listener {
public:
  SegmentWriter(OutputFile& file, Format format) : file_(file), format_(format) {}

  void write_header() { append_header(file_.buffer(), format_); }

  void started(Simulation& simulation) override { simulation_ = &simulation; }
  void output(const Message& message) override;

private:
  OutputFile& file_;
  Format format_;
  const Simulation* simulation_ = nullptr;
};

} // namespace devs
