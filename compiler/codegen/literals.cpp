#include "base/unicode.h"
#include "codegen/body.h"
#include "devs/type_info.h"

#include <algorithm>
#include <bit>

namespace devsc::codegen {
namespace {

/// A devs::Block in read-only data, which counts no references.
llvm::Constant* literal_block(Unit& unit, std::size_t length, llvm::Constant* entries, std::uint32_t head = 0) {
  const auto count = static_cast<std::uint32_t>(length);
  const devs::Block header{.references = 0, .length = count, .head = head, .capacity = std::bit_ceil(count)};
  const llvm::StringRef bytes(reinterpret_cast<const char*>(&header), sizeof header);
  return unit.data(
      llvm::ConstantStruct::getAnon({llvm::ConstantDataArray::getString(unit.context, bytes, false), entries}));
}

} // namespace

llvm::Constant* Body::literal_bytes(std::string_view bytes) {
  if (bytes.empty())
    return llvm::ConstantPointerNull::get(unit.pointer);
  return literal_block(unit, bytes.size(), llvm::ConstantDataArray::getString(unit.context, bytes, false),
                       devs::continuation_bytes(bytes));
}

Value* Body::make_struct(const ir::Expr& expr) {
  std::vector<Value*> fields;
  std::vector<llvm::Constant*> constants;
  for (const ir::ExprId operand : expr.operands) {
    Value* field = fields.emplace_back(as_stored(types[expr.type].fields[fields.size()], owned(operand)));
    auto* constant = llvm::dyn_cast<llvm::Constant>(field);
    constants.push_back(constant ? constant : llvm::Constant::getNullValue(field->getType()));
  }
  Value* whole = llvm::ConstantStruct::get(llvm::cast<llvm::StructType>(unit.llvm_type(expr.type)), constants);
  for (unsigned index = 0; index < fields.size(); ++index)
    if (fields[index] != constants[index])
      whole = builder.CreateInsertValue(whole, fields[index], index);
  return whole;
}

/// Takes the elements.
Value* Body::make_list(ir::TypeId type, llvm::ArrayRef<Value*> elements) {
  if (elements.empty())
    return zero(type);
  std::vector<llvm::Constant*> constants;
  for (Value* element : elements)
    if (auto* constant = llvm::dyn_cast<llvm::Constant>(element))
      constants.push_back(constant);
  if (constants.size() == elements.size())
    return literal_block(
        unit, elements.size(),
        llvm::ConstantArray::get(llvm::ArrayType::get(constants[0]->getType(), constants.size()), constants));

  Value* list = call(ABI(devs_new_list), {context, unit.type_info(type), code(elements.size())});
  for (std::size_t index = 0; index < elements.size(); ++index)
    store(elements[index], at(list, sizeof(devs::Block) + (index * types.entry_layout(type).stride)));
  return list;
}

Value* Body::make_map(const ir::Expr& expr) {
  if (expr.operands.empty())
    return zero(expr.type);
  const ir::TypeId key_type = types[expr.type].key;
  std::vector<Value*> keys, elements;
  for (std::size_t index = 0; index < expr.operands.size(); index += 2) {
    keys.push_back(owned(expr.operands[index]));
    elements.push_back(owned(expr.operands[index + 1]));
  }
  for (std::size_t index = 0; index < keys.size(); ++index)
    check_key(program.exprs[expr.operands[2 * index]].span, {.value = keys[index], .type = key_type});

  const auto list_of = [&](ir::TypeId element, llvm::ArrayRef<Value*> values) {
    const ir::TypeId type = types.list_of(element);
    return Operand{.value = make_list(type, values), .type = type, .owned = true};
  };
  const Operand lists[] = {list_of(key_type, keys), list_of(types[expr.type].element, elements)};
  Value* map = call(ABI(devs_zip), {context, unit.type_info(expr.type), lists[0].value, lists[1].value});
  drop(lists);
  return map;
}

} // namespace devsc::codegen
