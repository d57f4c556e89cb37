#pragma once

#include "parse/recovery.h"
#include "syntax/ast.h"

namespace devsc::parse {

/// Turns ANTLR's parse tree into the syntax tree. After an error any child may be missing, so a method that takes a
/// pointer accepts null; one that takes a reference needs the rule to have been entered.
class Builder {
public:
  using Grammar = devs_grammar::DevsParser;
  using Context = antlr4::ParserRuleContext;

  Builder(const source::SourceFile& file, const Tokens& tokens, const std::vector<syntax::Comment>& comments,
          const Recovery& recovery, Reporter& reporter)
      : file_(file), tokens_(tokens), comments_(comments), recovery_(recovery), reporter_(reporter) {}

  syntax::File file(Grammar::FileContext& context);

private:
  // builder.cpp
  [[nodiscard]] const Token& token(const antlr4::Token* scanned) const { return tokens_[scanned->getTokenIndex()]; }
  [[nodiscard]] const Token& token(antlr4::tree::ParseTree* node) const;
  [[nodiscard]] source::Span span(const Context& context) const;
  [[nodiscard]] source::Span span_or_end(const Context* context, const Context& parent) const;
  static bool is_whole(const Context* context) { return context != nullptr && !context->exception; }
  [[nodiscard]] std::string doc(const Context& context) const;
  [[nodiscard]] syntax::Name name(const Grammar::NameContext* context) const;
  [[nodiscard]] std::optional<syntax::Name> optional_name(const Grammar::NameContext* context) const;
  [[nodiscard]] std::vector<syntax::Name> names(Context* list) const;

  /// Builds each context of a list.
  template <typename Node, typename Child>
  std::vector<Node> each(const std::vector<Child*>& contexts, Node (Builder::*build)(Child&)) {
    std::vector<Node> nodes;
    nodes.reserve(contexts.size());
    for (Child* context : contexts)
      nodes.push_back((this->*build)(*context));
    return nodes;
  }

  /// Builds an `if` statement or item from its conditions and bodies.
  template <typename If, typename Body, typename BodyContext>
  If if_chain(const std::vector<Grammar::ConditionContext*>& conditions, const std::vector<BodyContext*>& bodies,
              Body (Builder::*build)(BodyContext*)) {
    If chain;
    for (std::size_t at = 0; at < bodies.size(); ++at) {
      if (at < conditions.size())
        chain.branches.push_back(
            {condition(conditions[at]), (this->*build)(bodies[at]), optional_name(conditions[at]->name())});
      else
        chain.otherwise = (this->*build)(bodies[at]);
    }
    return chain;
  }

  // build_declaration.cpp
  using DeclarationNode = decltype(syntax::Declaration::node);
  std::optional<DeclarationNode> declaration(Grammar::DeclarationContext& context);
  bool is_private(Grammar::DeclarationContext& context);
  std::optional<DeclarationNode> import_declaration(Grammar::ImportDeclarationContext& context);
  std::optional<DeclarationNode> enum_declaration(Grammar::EnumDeclarationContext& context);
  std::optional<DeclarationNode> model(Grammar::ModelContext& context);
  std::vector<syntax::TypeParameter> type_parameters(Grammar::TypeParametersContext* context);
  std::vector<syntax::Name> plain_type_parameters(Grammar::TypeParametersContext* context);
  std::optional<syntax::Function> function(Grammar::SignatureContext* signature);
  std::optional<syntax::Function> function(Grammar::FunctionContext& context);
  std::vector<syntax::Field> parameters(Grammar::ParametersContext* context);
  std::vector<syntax::Field> fields(Grammar::FieldsContext* context);
  void add_field(std::vector<syntax::Field>& list, Grammar::TypedNameContext& context);

  // build_type.cpp
  syntax::TypePtr type(Grammar::TypeContext* context, const Context& parent);
  syntax::TypePtr type_if_written(Grammar::TypeContext* context);
  syntax::TypePtr unmarked_type(Grammar::TypeContext& context);
  syntax::InlineEnumType inline_enum(Grammar::VariantsContext& context);
  syntax::NamedType named_type(Grammar::NamedTypeContext& context);

  // build_model.cpp
  using SectionNode = decltype(syntax::Section::node);
  using ItemNode = decltype(syntax::CoupledItem::node);
  syntax::PortSection port_section(Grammar::PortSectionContext& context);
  std::vector<syntax::Section> sections(Grammar::SectionsContext* context);
  std::optional<SectionNode> section(Grammar::SectionContext& context);
  SectionNode time_advance(Grammar::TimeAdvanceContext& context);
  SectionNode external_section(Grammar::ExternalSectionContext& context);
  std::optional<SectionNode> confluent_section(Grammar::ConfluentSectionContext& context);
  std::optional<syntax::Watch> watch(Grammar::WatchContext& context);
  syntax::CoupledBlock items(Grammar::ItemsContext* context);
  std::optional<ItemNode> item(Grammar::ItemContext& context);
  std::optional<ItemNode> component(Grammar::ComponentContext& context);
  std::optional<ItemNode> family(Grammar::FamilyContext& context);
  syntax::Creation creation(Grammar::CreationContext& context);
  std::optional<ItemNode> coupling(Grammar::CouplingContext& context);
  syntax::CouplingTarget target(Grammar::TargetContext& context);
  syntax::Endpoint endpoint(Grammar::EndpointContext& context);
  syntax::ComponentRef reference(Grammar::ReferenceContext& context);
  syntax::IndexBinder binder(Grammar::BinderContext& context);

  // build_statement.cpp
  using StatementNode = decltype(syntax::Stmt::node);
  syntax::Block block(Grammar::BlockContext* context);
  StatementNode statement(Grammar::StatementContext& context);
  std::optional<syntax::LetStmt> let_statement(Grammar::LetStatementContext& context);
  StatementNode action(Grammar::ActionStatementContext& context);
  StatementNode match_statement(Grammar::MatchStatementContext& context);
  syntax::ExprPtr condition(Grammar::ConditionContext* context);
  syntax::ExprPtr plain_condition(Grammar::ConditionContext* context, std::string_view help);
  syntax::LoopHead loop_head(Grammar::LoopHeadContext& context);

  // build_process.cpp
  std::optional<SectionNode> process_section(Grammar::ProcessSectionContext& context);
  std::optional<SectionNode> process(Grammar::ProcessContext& context);
  std::optional<SectionNode> equation(Grammar::EquationContext& context);
  void refuse_outside_atomic(Grammar::ProcessSectionContext& context);
  bool refuse_outside_process(const Token& keyword);
  StatementNode process_statement(Grammar::ProcessStatementContext& context);
  StatementNode seize_statement(Grammar::SeizeStatementContext& context);
  StatementNode release_statement(Grammar::ReleaseStatementContext& context);
  StatementNode try_statement(Grammar::TryStatementContext& context);
  syntax::TryArm try_arm(Grammar::TryArmContext& context);
  syntax::Need need(Grammar::NeedContext& context);
  syntax::ExprPtr received(antlr4::tree::TerminalNode* keyword, syntax::ExprPtr value);

  // build_expression.cpp
  class Deeper;
  syntax::ExprPtr expression(Context* context, const Context& parent);
  syntax::ExprPtr optional_expression(Context* context);
  syntax::ExprPtr index(Grammar::IndexContext* context);
  syntax::Range range(Context& low, Context* high, bool excludes_high);
  /// What follows the `in` of a loop head or a binder.
  template <typename Head>
  std::variant<syntax::Range, syntax::ExprPtr> domain(Head& head) {
    if (head.expression(1) != nullptr)
      return range(*head.expression(0), head.expression(1), head.UpTo() != nullptr);
    return expression(head.expression(0), head);
  }
  syntax::ExprPtr place(Grammar::ActionStatementContext& context);
  // These need a tree without errors.
  syntax::ExprPtr operand(Grammar::ExpressionContext& context);
  syntax::ExprPtr operation(Context* context);
  syntax::ExprPtr conditional(const Context& context);
  syntax::ExprPtr implication(const Context& context);
  syntax::ExprPtr left_chain(const Context& context);
  syntax::ExprPtr comparison(Grammar::ComparisonContext& context);
  syntax::ExprPtr chained_comparison(Grammar::ComparisonContext& context);
  syntax::ExprPtr variant_test(syntax::ExprPtr subject, syntax::ExprPtr variant);
  syntax::ExprPtr with_fallbacks(const Context& comparison, std::size_t at);
  bool refuse_arithmetic(const syntax::Expr& operand, const Token& fallback);
  syntax::ExprPtr binary(syntax::ExprPtr left, antlr4::tree::ParseTree* symbol, syntax::ExprPtr right);
  syntax::ExprPtr unary(Grammar::UnaryContext& context);
  syntax::ExprPtr with_suffixes(syntax::ExprPtr object, const std::vector<Grammar::SuffixContext*>& suffixes);
  syntax::ExprPtr primary(Grammar::PrimaryContext& context);
  syntax::ExprPtr literal(const Token& written);
  syntax::ExprPtr collection(Grammar::CollectionContext& context);
  syntax::ExprPtr comprehension(Grammar::CollectionContext& context);
  syntax::MatchExprArm value_arm(Grammar::ValueArmContext& context);
  syntax::Pattern pattern(Grammar::PatternContext& context);
  syntax::Argument argument(Grammar::ArgumentContext& context);

  const source::SourceFile& file_;
  const Tokens& tokens_;
  const std::vector<syntax::Comment>& comments_;
  const Recovery& recovery_;
  Reporter& reporter_;
  std::size_t expression_depth_ = 0;
  bool in_process_ = false;
};

} // namespace devsc::parse
