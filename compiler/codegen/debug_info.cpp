#include "codegen/debug_info.h"

#include "codegen/unit.h"

#include <llvm/Support/FileSystem.h>

namespace devsc::codegen {

namespace dwarf = llvm::dwarf;

DebugInfo::DebugInfo(Unit& unit) : unit_(unit), builder_(unit.module) {
  unit.module.addModuleFlag(llvm::Module::Warning, "Debug Info Version", llvm::DEBUG_METADATA_VERSION);
  unit.module.addModuleFlag(llvm::Module::Warning, "Dwarf Version", 4);
  // Debuggers then print and evaluate as in C, which is near enough.
  builder_.createCompileUnit(dwarf::DW_LANG_C, file(unit.program.models[*unit.program.top].span.file), "devsc",
                             unit.options.optimization > 0, "", 0);
}

llvm::DIFile* DebugInfo::file(source::FileId id) {
  llvm::SmallString<128> folder;
  if (llvm::sys::fs::current_path(folder))
    folder = ".";
  return builder_.createFile(unit_.sources.file(id).name(), folder);
}

void DebugInfo::begin(llvm::Function& function, std::string_view name, source::Span span) {
  const unsigned line = unit_.sources.position(span).line;
  auto* signature = builder_.createSubroutineType(builder_.getOrCreateTypeArray({}));
  function.setSubprogram(
      builder_.createFunction(file(span.file), name, "", file(span.file), line, signature, line, llvm::DINode::FlagZero,
                              llvm::DISubprogram::SPFlagDefinition | llvm::DISubprogram::SPFlagLocalToUnit));
}

llvm::DILocation* DebugInfo::location(llvm::Function& function, source::Span span) {
  const source::Position position = unit_.sources.position(span);
  llvm::DILocalScope* scope = function.getSubprogram();
  // `s0` also starts the scheduler's fields, whose lines must not pass for the model's.
  if (scope->getFilename() != unit_.sources.file(span.file).name())
    scope = builder_.createLexicalBlockFile(scope, file(span.file));
  return llvm::DILocation::get(unit_.context, position.line, position.column, scope);
}

llvm::DIType* DebugInfo::type(ir::TypeId id, std::uint32_t size) {
  llvm::DIType*& known = types_[{id, size}];
  if (!known)
    known = make_type(id, size);
  return known;
}

llvm::DIType* DebugInfo::make_type(ir::TypeId id, std::uint32_t size) {
  TypeLayouts& types = unit_.plan.types;
  const ir::Type& whole = types[id];
  const std::string name = types.name(id);
  const std::uint64_t bits = std::uint64_t{8} * size;
  std::vector<llvm::Metadata*> parts;
  switch (whole.kind) {
  case ir::TypeKind::Bool:
    return builder_.createBasicType(name, bits, dwarf::DW_ATE_boolean);
  case ir::TypeKind::Int:
  case ir::TypeKind::Time:
    return builder_.createBasicType(name, bits, dwarf::DW_ATE_signed);
  case ir::TypeKind::Real:
    return builder_.createBasicType(name, bits, dwarf::DW_ATE_float);
  case ir::TypeKind::Enum:
    for (const std::string& variant : whole.variants)
      parts.push_back(builder_.createEnumerator(variant, parts.size()));
    return builder_.createEnumerationType(nullptr, whole.name, nullptr, 0, bits, 0, builder_.getOrCreateArray(parts),
                                          nullptr);
  case ir::TypeKind::Signal:
  case ir::TypeKind::Struct:
    for (const ir::Field& field : whole.fields) {
      const std::uint32_t field_size = field.is_narrow ? narrow_size : types.layout(field.type).size;
      parts.push_back(builder_.createMemberType(nullptr, field.name, nullptr, 0, std::uint64_t{8} * field_size, 0,
                                                std::uint64_t{8} * types.layout(id).field_offsets[parts.size()],
                                                llvm::DINode::FlagZero, type(field.type, field_size)));
    }
    return builder_.createStructType(nullptr, name, nullptr, 0, bits, 0, llvm::DINode::FlagZero, nullptr,
                                     builder_.getOrCreateArray(parts));
  case ir::TypeKind::Error:
  case ir::TypeKind::String:
  case ir::TypeKind::List:
  case ir::TypeKind::Heap:
  case ir::TypeKind::Map:
  case ir::TypeKind::Dist:
    break;
  }
  return builder_.createPointerType(nullptr, bits, 0, std::nullopt, name);
}

void DebugInfo::declare(llvm::BasicBlock& block, llvm::Value* address, const ir::Local& variable, std::uint32_t size,
                        llvm::ArrayRef<std::uint64_t> path) {
  if (variable.name.empty())
    return;
  llvm::Function& function = *block.getParent();
  llvm::DILocation* at = location(function, variable.span);
  auto* described = builder_.createAutoVariable(function.getSubprogram(), variable.name, file(variable.span.file),
                                                at->getLine(), type(variable.type, size));
  builder_.insertDeclare(address, described, builder_.createExpression(path), at, &block);
}

void DebugInfo::declare_local(llvm::BasicBlock& block, llvm::Value* address, const ir::Local& local) {
  declare(block, address, local, unit_.plan.types.layout(local.type).size, {});
}

void DebugInfo::declare_members(llvm::BasicBlock& block, llvm::Value* self, ir::ModelId model, source::Span span) {
  const std::vector<ir::Member>& members = unit_.program.models[model].atomic()->members;
  for (std::size_t index = 0; index < members.size(); ++index) {
    const devs::Extent slot = unit_.plan.records.at(model).members[index];
    if (members[index].role != ir::Member::Role::Derived && !members[index].is_hidden)
      declare(block, self, {.name = members[index].name, .type = members[index].type, .span = span}, slot.size,
              {dwarf::DW_OP_deref, dwarf::DW_OP_plus_uconst, slot.offset});
  }
}

} // namespace devsc::codegen
