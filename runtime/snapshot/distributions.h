#pragma once

// A distribution is packed by its name and parameters, without what is worked out from them.

#include "archive/packer.h"
#include "archive/unpacker.h"
#include "devs/type_info.h"

#include <string>
#include <string_view>

namespace devs {

/// These take and give the bytes of its block.
void pack_distribution(Packer& out, TypeKind gives, std::string_view bytes);
std::string unpack_distribution(Unpacker& in);

} // namespace devs
