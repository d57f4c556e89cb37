#pragma once

// Values in a snapshot. Fields and variants go by their names, and collections by the order that the language shows.

#include "collections/descent.h"
#include "collections/value.h"
#include "snapshot/piece.h"

#include <map>
#include <unordered_map>
#include <vector>

namespace devs {

class ValuePacker {
public:
  /// With a piece, a large value that has several holders is an entry of its own, and its holders have its number.
  explicit ValuePacker(PieceWriter* piece = nullptr) : piece_(piece) {}

  void pack(Packer& out, const TypeInfo& type, const void* value);
  /// As an array, without their names.
  void pack_fields(Packer& out, Slice<FieldInfo> fields, const void* holder);

private:
  void pack_struct(Packer& out, const TypeInfo& type, const void* value);
  void pack_block(Packer& out, const TypeInfo& type, const Block* block);
  std::uint64_t share(const TypeInfo& type, const Block* block);

  PieceWriter* piece_;
  std::unordered_map<const Block*, std::uint64_t> shared_;
  Descent descent_;
};

/// Throws Damage for what is no value of the type.
class ValueUnpacker {
public:
  explicit ValueUnpacker(Pool& pool) : pool_(pool) {}

  /// Takes the entries that begin a piece or hold a shared value. False for any other.
  bool take(const EntryHead& head, Unpacker& in);

  /// The value is replaced, so it must be valid, as zero bytes are.
  void unpack(Unpacker& in, const TypeInfo& type, void* value);
  Value unpack(Unpacker& in, const TypeInfo& type);
  void unpack_fields(Unpacker& in, Slice<FieldInfo> fields, void* holder);

private:
  void fill(Unpacker& in, const TypeInfo& type, void* value);
  void fill_struct(Unpacker& in, const TypeInfo& type, void* value);
  void fill_collection(Unpacker& in, const TypeInfo& type, Block*& block);
  void fill_from_shared(std::size_t number, const TypeInfo& type, Block*& block);

  Pool& pool_;
  std::vector<std::string> packed_shared_; ///< only an entry that names one knows its type
  std::map<std::pair<std::size_t, const TypeInfo*>, Value> shared_;
  std::size_t reachable_shared_ = SIZE_MAX; ///< one can hold only those before it
  Descent descent_;
};

} // namespace devs
