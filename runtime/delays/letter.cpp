#include "delays/letter.h"

#include "collections/ordered_bytes.h"
#include "collections/value.h"

namespace devs {

std::string Letter::lineage_bytes() const {
  if (lineage)
    return std::string(bytes_of(lineage));
  std::string bytes = "\xff"; // a fixed component follows the members that have its id
  append_ordered(bytes, serial);
  return bytes;
}

} // namespace devs
