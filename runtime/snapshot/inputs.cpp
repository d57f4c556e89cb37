#include "snapshot/inputs.h"

#include <algorithm>

namespace devs {

void pack_input(PieceWriter& piece, const ProgramInfo& program, Time time, const Message& input) {
  const PortInfo& port = program.models[0].inputs[input.port];
  piece.add(Entry::Input, 4, [&](Packer& out) {
    ValuePacker().pack(out.integer(time).text(port.name).natural(input.index), *port.type, input.value);
  });
}

void for_each_input(const SnapshotFile& file, const ProgramInfo& program, Pool& pool, Time earliest,
                    const std::function<void(const Row&, Value)>& visit) {
  const Slice<PortInfo> ports = program.models[0].inputs;
  if (ports.size == 0)
    return;
  Row row{};
  row.time = earliest;
  for_each_entry(file, [&](const EntryHead& head, Unpacker& in) {
    if (head.kind != Entry::Input)
      return false;
    head.require_items(4);
    const Time previous = std::exchange(row.time, static_cast<Time>(in.below(infinity)));
    require_sound(row.time >= previous, "its inputs are out of order");
    row.port = std::ranges::find(ports, in.text(), &PortInfo::name) - ports.begin();
    require_sound(row.port < ports.size, "the model has no such input");
    row.index = in.below(UINT32_MAX);
    ++row.line;
    visit(row, ValueUnpacker(pool).unpack(in, *ports[row.port].type));
    return true;
  });
}

} // namespace devs
