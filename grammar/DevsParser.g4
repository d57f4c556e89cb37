// The syntax of a .devs file. Nearly every choice is made on one or two tokens, which keeps parsing quick and puts each
// error at the word that causes it. compiler/parse/recovery.cpp names the rules at which parsing resumes after one.
// Some rules are wider than the language, so that the builder can refuse a likely mistake with a reason.
parser grammar DevsParser;

options { tokenVocab = DevsLexer; }

// A `when` that begins an arm of a `try`, a `component` that declares a family, and a `for` after receivers.
tokens { WhenArm, FamilyComponent, ReceiversFor }

file: declaration* EOF;

// Declarations

declaration
  : 'private'?
    ( importDeclaration
    | resolutionDeclaration
    | constDeclaration
    | typeDeclaration
    | enumDeclaration
    | structDeclaration
    | function
    | externFunction
    | model
    | processSection
    )
  ;

importDeclaration: 'export'? 'import' (name | String) ('as' name)? ';';
resolutionDeclaration: 'resolution' expression ';';
constDeclaration: 'const' name (':' type)? '=' expression ';';
typeDeclaration: 'type' name '=' type ';';
enumDeclaration: 'enum' name typeParameters? variants;
structDeclaration: 'struct' name typeParameters? fields;
function: 'fn' signature block;
externFunction: 'extern' 'fn' signature ';';
model: 'classic'? ('atomic' modelHead sections | 'coupled' modelHead items);

signature: name typeParameters? parameters ('->' type)?;
modelHead: name typeParameters? parameters?;
typeParameters: '<' typeParameter (',' typeParameter)* ','? '>';
typeParameter: kind = ('fn' | 'model')? name;
parameters: '(' (typedName (',' typedName)* ','?)? ')';
variants: '{' variant (',' variant)* ','? '}';
variant: name parameters?;
fields: '{' field* '}';
field: typedName ';';
typedName: name ':' type ('=' expression)?;

// Types

type: (namedType | rangeType | variants) (marks += ('?' | '??'))*;
namedType: name ('.' name)? typeArguments?;
typeArguments: '<' type (',' type)* ','? '>';
rangeType: sum ('..' sum? | '..<' sum);

// What both kinds of model have

portSection: (Inputs | Outputs) ports;
ports: '{' port* '}';
port: name index? (':' type)? ';';
requirement: 'requires' expression ';';
invariant: 'invariant' expression ';';
watch: 'watch' name ('[' binder ']')? '=' expression ('weight' expression)? ';';
binder: name 'in' expression (('..' | '..<') expression)?;

// Atomic models

sections: '{' section* '}';

section
  : portSection
  | stateSection
  | initialSection
  | timeAdvance
  | outputSection
  | internalSection
  | externalSection
  | confluentSection
  | requirement
  | invariant
  | watch
  | tally
  | idle
  | function
  | processSection
  ;

stateSection: State fields;
initialSection: Initial block;
timeAdvance: 'ta' ('=' expression ';' | block);
outputSection: Output block;
internalSection: Internal block;
externalSection: External handlerHead? block;
handlerHead: name ('[' indexName = name ']')? ('(' valueName = name ')')?;
confluentSection: Confluent ('=' transition (',' transition)* ','? ';' | block);
transition: Internal | External;
tally: 'tally' name index? ';';
idle: 'idle' '=' expression ';';
processSection: process | resource | equation | tolerance;
process: 'background'? 'process' signature block;
resource: 'resource' name ('[' binder ']')? '=' expression ';';
equation: 'der' name ('[' binder ']')? '=' expression ';';
tolerance: 'tolerance' argument (',' argument)* ','? ';';

// Coupled models

items: '{' item* '}';
item
  : portSection | requirement | invariant | watch
  | component | family | firstMember | selection | letStatement | forItem | ifItem | coupling | processSection
  ;

component: 'component' name binders? '=' namedType arguments ';';
binders: '[' binder (',' binder)* ','? ']';
family: FamilyComponent name '[' type ']' ':' namedType ';';
firstMember: creation ';';
selection: 'select' reference (',' reference)* ','? ';';
forItem: 'for' loopHead items;
ifItem: 'if' condition items ('else' 'if' condition items)* ('else' items)?;

coupling
  : endpoint ('(' name ')')? '->' target (',' target)* ','?
    (ReceiversFor loopHead)? ('after' delay = expression)? ('when' filter = expression)? ';'
  ;

target: endpoint ('(' expression ')')? | creation | 'delete' reference;
creation: 'new' reference arguments;
endpoint: reference ('.' reference)?;
reference: name indices?;

// Statements

block: '{' statement* '}';

statement
  : letStatement
  | actionStatement
  | ifStatement
  | matchStatement
  | forStatement
  | whileStatement
  | jumpStatement
  | returnStatement
  | emitStatement
  | illegalStatement
  | startStatement
  | processStatement
  ;

letStatement: ('let' | 'var') name (':' type)? ('=' 'receive'? expression)? ';';
actionStatement: name suffix* (assignment = ('=' | '+=' | '-=' | '*=' | '/=') 'receive'? expression)? ';';
ifStatement: 'if' condition block ('else' 'if' condition block)* ('else' block)?;
matchStatement: 'match' condition statementArms;
statementArms: '{' statementArm* '}';
statementArm: patterns '=>' block ','?;
forStatement: 'for' loopHead block;
whileStatement: 'while' condition block;
jumpStatement: ('break' | 'continue' | 'keep') ';';
returnStatement: 'return' expression? ';';
emitStatement: 'emit' name index? ('(' expression ')')? ';';
illegalStatement: 'illegal' String ';';
startStatement: 'start' name arguments ';';

processStatement
  : waitStatement | receiveStatement | seizeStatement | releaseStatement | tryStatement | togetherStatement
  ;

waitStatement: 'wait' 'until'? expression ';';
receiveStatement: 'receive' expression ';';
seizeStatement: 'seize' needs ('by' expression)? (';' | block);
releaseStatement: 'release' needs ';';
needs: need (',' need)*;
need: name ('[' needIndex ']')? ('(' expression ')')?;
needIndex: 'any' loopHead | expression;
tryStatement: 'try' block tryArm*;
tryArm: armHead block;
armHead: ('after' | WhenArm) expression | 'preempted';
togetherStatement: 'together' block;

condition: ('let' name '=')? expression;
loopHead: name (',' name)? 'in' expression (('..' | '..<') expression)?;

// Expressions, loosest first. `?:`, `implies` and `??` group to the right, the others to the left. `??` has no level of
// its own, which every expression would have to pass through.

expression: implication ('?' expression ':' implication)*;
implication: disjunction ('implies' disjunction)*;
disjunction: conjunction ('||' conjunction)*;
conjunction: comparison ('&&' comparison)*;
comparison: sum fallbacks? (comparator sum fallbacks?)*;
comparator: '==' | '!=' | '<' | '<=' | '>' '='? | 'is';
fallbacks: ('??' sum)+;
sum: product (('+' | '-') product)*;
product: unary (('*' | '/' | '%') unary)*;
unary: (signs += ('-' | '!'))* primary suffix*;
primary: literal | name | '(' expression ')' | collection | matchExpression;
suffix: '.' name | indices | arguments;

literal: Number | String | 'true' | 'false' | 'inf';
collection: '[' (element (',' element)* ','?)? generator? ']';
generator: 'for' loopHead ('if' expression)?;
element: expression (':' expression)?;
matchExpression: 'match' expression '{' valueArm (',' valueArm)* ','? '}';
valueArm: patterns '=>' expression;
patterns: pattern ('|' pattern)*;
pattern: '-'? literal | name ('.' name ('.' name)?)? patternFields?;
patternFields: '(' name (',' name)* ','? ')';
index: '[' expression ']';
indices: '[' expression (',' expression)* ','? ']';
arguments: '(' (argument (',' argument)* ','?)? ')';
argument: (name ':')? expression;

name
  : Identifier
  | 'import' | 'export' | 'as' | 'private' | 'resolution' | 'const' | 'type' | 'enum' | 'struct' | 'extern'
  | 'classic' | 'atomic' | 'coupled' | 'model'
  | Inputs | Outputs | State | Initial | 'ta' | External | Internal | Confluent | Output
  | 'requires' | 'invariant' | 'watch' | 'weight' | 'tally' | 'idle'
  | 'component' | 'select' | 'when' | 'in' | 'is' | 'implies'
  ;
