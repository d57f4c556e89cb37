#pragma once

#include "codegen/abi.h"
#include "codegen/codegen.h"
#include "codegen/plan.h"
#include "source/source_set.h"

#include <llvm/IR/Constants.h>
#include <llvm/IR/Module.h>

#include <deque>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <tuple>

namespace devsc::codegen {

class DebugInfo;

/// One program on its way into one LLVM module, which starts as the bitcode of runtime/inline. Types, descriptions and
/// functions are made when first asked for, so that nothing unused is compiled.
class Unit {
public:
  Unit(const ir::Program& program, const source::SourceSet& sources, const Options& options, bool economizes,
       llvm::Module& module);
  Unit(const Unit&) = delete;
  Unit& operator=(const Unit&) = delete;
  ~Unit();

  llvm::IntegerType* integer_type(std::uint32_t bytes) const { return llvm::Type::getIntNTy(context, 8 * bytes); }
  /// A bool is an i8, as in memory.
  llvm::Type* llvm_type(ir::TypeId type);
  bool is_managed(ir::TypeId type) { return plan.types.layout(type).managed; }

  llvm::Constant* data(llvm::Constant* contents);
  llvm::Constant* text(std::string_view text);
  llvm::Constant* site(source::Span span, std::string_view subject = {});
  /// `model` has the bounds that depend on parameters; `size` is that of a narrowed field.
  llvm::Constant* type_info(ir::TypeId type, std::optional<ir::ModelId> model = {}, std::uint32_t size = 0);

  template <std::size_t Arity>
  llvm::Function* support(RuntimeFunction<Arity> function) const {
    return module.getFunction(function.name);
  }
  /// Declares the internal function of this name if it is new, and leaves `define` to be called by `finish`.
  llvm::Function* function(const std::string& name, llvm::Type* result, llvm::ArrayRef<llvm::Type*> parameters,
                           std::function<void(llvm::Function&)> define);
  void finish();

  bool is_proved(ir::ExprId check) const { return options.optimization > 0 && options.proved.exprs.contains(check); }
  bool is_proved(ir::FunctionId check) const {
    return options.optimization > 0 && options.proved.functions.contains(check);
  }
  bool may_split() const { return !plan.delays.empty() && options.takes_many_steps; }
  /// Unique, and readable in a profile or a debugger.
  std::string model_name(ir::ModelId model) const;

  const ir::Program& program;
  const source::SourceSet& sources;
  const Options& options;
  llvm::Module& module;
  llvm::LLVMContext& context;
  Plan plan;
  const bool economizes;            ///< see economy.h
  std::unique_ptr<DebugInfo> debug; ///< with `-g`

  llvm::PointerType* const pointer;
  llvm::IntegerType* const i32;
  llvm::IntegerType* const i64;
  llvm::Type* const nothing;

  /// Set by the layer that can make code: writes what a struct's field starts as.
  std::function<llvm::Function*(ir::FunctionId)> start_writer;

private:
  llvm::Constant* describe_type(ir::TypeId id, std::optional<ir::ModelId> model, std::uint32_t size);

  std::map<ir::TypeId, llvm::Type*> types_;
  std::map<llvm::Constant*, llvm::Constant*> data_;
  std::map<std::tuple<ir::TypeId, std::optional<ir::ModelId>, std::uint32_t>, llvm::GlobalVariable*> type_infos_;
  std::deque<std::function<void()>> undefined_;
};

} // namespace devsc::codegen
