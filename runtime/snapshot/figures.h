#pragma once

// The running sums of statistics in a snapshot, to the last bit.

#include "archive/packer.h"
#include "archive/unpacker.h"
#include "stats/series.h"

#include <span>

namespace devs {

void pack_moments(Packer& out, const Moments& moments);
Moments unpack_moments(Unpacker& in);

void pack_summary(Packer& out, const Summary& summary);
Summary unpack_summary(Unpacker& in);

void pack_meters(Packer& out, std::span<const Meter> meters);
void unpack_meters(Unpacker& in, std::span<Meter> meters);

void pack_series(Packer& out, const Series& series);
Series unpack_series(Unpacker& in);

} // namespace devs
