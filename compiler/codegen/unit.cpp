#include "codegen/unit.h"

#include "codegen/debug_info.h"
#include "codegen/economy.h"
#include "codegen/image.h"

#include <stdexcept>

namespace devsc::codegen {

using ir::TypeKind;

namespace {

/// The line without its indentation, and cut at a character's start if it is long.
std::string excerpt(std::string_view line) {
  constexpr std::size_t longest = 200;
  line.remove_prefix(std::min(line.find_first_not_of(" \t"), line.size()));
  if (line.size() <= longest)
    return std::string(line);
  std::size_t end = longest;
  while (end > 0 && (line[end] & 0xC0) == 0x80)
    --end;
  return std::string(line.substr(0, end)) + "...";
}

} // namespace

Unit::Unit(const ir::Program& program, const source::SourceSet& sources, const Options& options, bool economizes,
           llvm::Module& module)
    : program(program), sources(sources), options(options), module(module), context(module.getContext()), plan(program),
      economizes(economizes), pointer(llvm::PointerType::getUnqual(context)), i32(integer_type(4)),
      i64(integer_type(8)), nothing(llvm::Type::getVoidTy(context)) {
  if (options.debug_info) {
    debug = std::make_unique<DebugInfo>(*this);
    for (const ir::FunctionId function : plan.functions)
      plan.last_uses.leave_alone(function); // a debugger may look at any variable
  }
  if (economizes)
    share_bulky_helpers(module);
}

Unit::~Unit() = default;

llvm::Type* Unit::llvm_type(ir::TypeId type) {
  llvm::Type*& known = types_[type];
  if (known)
    return known;
  const TypeKind kind = plan.types.kind(type);
  if (kind == TypeKind::Struct || kind == TypeKind::Signal) {
    std::vector<llvm::Type*> fields;
    for (const ir::Field& field : plan.types[type].fields)
      fields.push_back(field.is_narrow ? integer_type(narrow_size) : llvm_type(field.type));
    return known = llvm::StructType::get(context, fields);
  }
  if (kind == TypeKind::Real)
    return known = llvm::Type::getDoubleTy(context);
  if (is_managed(type))
    return known = pointer;
  return known = integer_type(plan.types.layout(type).size);
}

llvm::Constant* Unit::data(llvm::Constant* contents) {
  llvm::Constant*& known = data_[contents];
  if (!known) {
    auto* global =
        new llvm::GlobalVariable(module, contents->getType(), true, llvm::GlobalValue::PrivateLinkage, contents);
    global->setAlignment(llvm::Align(alignof(std::uint64_t)));
    known = global;
  }
  return known;
}

llvm::Constant* Unit::text(std::string_view text) { return data(llvm::ConstantDataArray::getString(context, text)); }

llvm::Constant* Unit::site(source::Span span, std::string_view subject) {
  const source::SourceFile& file = sources.file(span.file);
  const source::Position position = file.position(span.begin);
  Image<devs::Site> site(*this);
  site.point(&devs::Site::file, text(file.name()));
  site.point(&devs::Site::line_text, text(excerpt(file.line_text(position.line))));
  site.point(&devs::Site::subject, text(subject));
  site->line = position.line;
  site->column = position.column;
  return data(site.constant());
}

llvm::Constant* Unit::type_info(ir::TypeId type, std::optional<ir::ModelId> model, std::uint32_t size) {
  const auto has_member_bound = [&](ir::TypeId part) {
    return plan.types[part].low.kind == ir::Bound::Kind::Member ||
           plan.types[part].high.kind == ir::Bound::Kind::Member;
  };
  if (model && !plan.types.any_part(type, has_member_bound))
    model.reset();
  if (size == 0)
    size = plan.types.layout(type).size;
  llvm::GlobalVariable*& global = type_infos_[{type, model, size}];
  if (!global) {
    // It exists before its contents do, since a struct may hold itself.
    global = new llvm::GlobalVariable(module, i64, true, llvm::GlobalValue::PrivateLinkage, nullptr);
    global->setAlignment(llvm::Align(alignof(devs::TypeInfo)));
    global->replaceInitializer(describe_type(type, model, size));
  }
  return global;
}

llvm::Constant* Unit::describe_type(ir::TypeId id, std::optional<ir::ModelId> model, std::uint32_t size) {
  using devs::TypeInfo;
  const ir::Type& type = plan.types[id];
  const ValueLayout& layout = plan.types.layout(id);
  Image<TypeInfo> info(*this);
  info.point(&TypeInfo::name, text(plan.types.name(id)));
  info->kind = plan.types.runtime_kind(id);
  info->form = type.form;
  info->managed = layout.managed;
  info->ranged = plan.types.any_part(
      id, [&](ir::TypeId part) { return plan.types.kind(part) == TypeKind::Int && part != ir::int_type; });
  info->size = size;

  const auto offset_of = [&](ir::Bound bound) {
    return model && bound.kind == ir::Bound::Kind::Member ? plan.offset_of_bound(*model, bound) : 0;
  };
  info->low = type.low.kind == ir::Bound::Kind::Constant ? type.low.value : INT64_MIN;
  info->high = type.high.kind == ir::Bound::Kind::Constant ? type.high.value : INT64_MAX;
  info->low_offset = offset_of(type.low);
  info->high_offset = offset_of(type.high);

  std::vector<llvm::Constant*> variants, fields;
  for (const std::string& variant : type.variants)
    variants.push_back(text(variant));
  for (const ir::Field& field : type.fields) {
    Image<devs::FieldInfo> image(*this);
    image.point(&devs::FieldInfo::name, text(field.name));
    image.point(&devs::FieldInfo::type, type_info(field.type, model, field.is_narrow ? narrow_size : 0));
    image->offset = layout.field_offsets[fields.size()];
    image->variant = field.variant;
    if (field.start && plan.input_types.contains(id))
      image.point(&devs::FieldInfo::write_start, start_writer(*field.start));
    fields.push_back(image.constant());
  }
  info.slice(&TypeInfo::variants, variants);
  info.slice(&TypeInfo::fields, fields);

  if (type.key != ir::error_type) {
    info.point(&TypeInfo::key, type_info(type.key, model));
    info->key_order = plan.types.key_order(type.key);
  }
  if (type.element != ir::error_type)
    info.point(&TypeInfo::element, type_info(type.element, model));
  const EntryLayout entry = plan.types.entry_layout(id);
  info->element_offset = entry.element_offset;
  info->stride = entry.stride;
  return info.constant();
}

llvm::Function* Unit::function(const std::string& name, llvm::Type* result, llvm::ArrayRef<llvm::Type*> parameters,
                               std::function<void(llvm::Function&)> define) {
  if (llvm::Function* known = module.getFunction(name))
    return known;
  auto* made = llvm::Function::Create(llvm::FunctionType::get(result, parameters, false),
                                      llvm::GlobalValue::InternalLinkage, name, module);
  made->setUWTableKind(llvm::UWTableKind::Default);
  undefined_.emplace_back([made, define = std::move(define)] { define(*made); });
  return made;
}

void Unit::finish() {
  for (; !undefined_.empty(); undefined_.pop_front())
    undefined_.front()();
  if (debug)
    debug->finish();
}

std::string Unit::model_name(ir::ModelId model) const {
  return program.models[model].name + "." + std::to_string(plan.model_numbers.at(model));
}

} // namespace devsc::codegen
