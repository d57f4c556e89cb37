#pragma once

#include "ir/program.h"

#include <llvm/IR/DIBuilder.h>

#include <map>
#include <string_view>

namespace devsc::codegen {

class Unit;

/// DWARF for `-g`: a line for each statement, and the locals, parameters and fields by their own names.
class DebugInfo {
public:
  explicit DebugInfo(Unit& unit);

  void begin(llvm::Function& function, std::string_view name, source::Span span);
  llvm::DILocation* location(llvm::Function& function, source::Span span);
  void declare_local(llvm::BasicBlock& block, llvm::Value* address, const ir::Local& local);
  /// `self` is the address of the pointer to the record.
  void declare_members(llvm::BasicBlock& block, llvm::Value* self, ir::ModelId model, source::Span span);
  void finish() { builder_.finalize(); }

private:
  llvm::DIFile* file(source::FileId id);
  llvm::DIType* type(ir::TypeId id, std::uint32_t size);
  llvm::DIType* make_type(ir::TypeId id, std::uint32_t size);
  void declare(llvm::BasicBlock& block, llvm::Value* address, const ir::Local& variable, std::uint32_t size,
               llvm::ArrayRef<std::uint64_t> path);

  Unit& unit_;
  llvm::DIBuilder builder_;
  std::map<std::pair<ir::TypeId, std::uint32_t>, llvm::DIType*> types_;
};

} // namespace devsc::codegen
