// The words of a .devs file. Every character belongs to some token, so lexing never fails.
lexer grammar DevsLexer;

// Reserved words.
If: 'if';
Else: 'else';
Match: 'match';
For: 'for';
While: 'while';
Break: 'break';
Continue: 'continue';
Return: 'return';
Let: 'let';
Var: 'var';
Fn: 'fn';
Emit: 'emit';
Keep: 'keep';
Illegal: 'illegal';
True: 'true';
False: 'false';
Inf: 'inf';

// Contextual keywords: the parser's rule `name` accepts each of them.
Import: 'import';
Export: 'export';
Private: 'private';
As: 'as';
Resolution: 'resolution';
Const: 'const';
Type: 'type';
Enum: 'enum';
Struct: 'struct';
Extern: 'extern';
Classic: 'classic';
Atomic: 'atomic';
Coupled: 'coupled';
Model: 'model';
Inputs: 'X' | 'inputs';
Outputs: 'Y' | 'outputs';
State: 'S' | 'state';
Initial: 's0' | 'initial';
Ta: 'ta';
External: 'δext' | 'external';
Internal: 'δint' | 'internal';
Confluent: 'δcon' | 'confluent';
Output: 'λ' | 'output';
Requires: 'requires';
Invariant: 'invariant';
Watch: 'watch';
Weight: 'weight';
Tally: 'tally';
Idle: 'idle';
Component: 'component';
Select: 'select';
When: 'when';
In: 'in';
Is: 'is';
Implies: 'implies';

// The words of processes, equations and families. Where one is not a keyword, compiler/parse/process_words.cpp makes it
// an `Identifier`.
Process: 'process';
Background: 'background';
Resource: 'resource';
Der: 'der';
Tolerance: 'tolerance';
Start: 'start';
Wait: 'wait';
Until: 'until';
Receive: 'receive';
Seize: 'seize';
Release: 'release';
By: 'by';
Any: 'any';
Try: 'try';
After: 'after';
Preempted: 'preempted';
Together: 'together';
New: 'new';
Delete: 'delete';

Identifier: [\p{L}_] NamePart*;

// Wider than the language, so that `.5` and `3sec` get a message of their own.
Number: (Digits ('.' Digits)? | '.' Digits) ([eE] [+\-]? Digits)? NamePart*;
String: '"' StringPart* '"';

LeftBrace: '{';
RightBrace: '}';
LeftParen: '(';
RightParen: ')';
LeftBracket: '[';
RightBracket: ']';
Semicolon: ';';
Comma: ',';
Colon: ':';
Dot: '.';
Through: '..';
UpTo: '..<';
Arrow: '->';
FatArrow: '=>';
Question: '?';
TwoQuestions: '??';
Bar: '|';
Or: '||';
And: '&&';
Not: '!';
Equal: '==';
NotEqual: '!=';
Less: '<';
LessEqual: '<=';
Greater: '>'; // `>=` is two tokens, for the sake of `list<int>= []`.
Plus: '+';
Minus: '-';
Star: '*';
Slash: '/';
Percent: '%';
Assign: '=';
PlusAssign: '+=';
MinusAssign: '-=';
StarAssign: '*=';
SlashAssign: '/=';

LineComment: '//' ~[\r\n]* -> channel(HIDDEN);
BlockComment: '/*' .*? ('*/' | EOF) -> channel(HIDDEN);
Space: [ \t\r\n\f]+ -> skip;

// Mistakes.
UnclosedString: '"' StringPart*;
MisquotedString: ['\u2018\u201C\u201D\u201E] ~['"\u2019\u201C\u201D\r\n]* ['"\u2019\u201C\u201D];
Unexpected: .;

fragment Digits: [0-9]+;
fragment NamePart: [\p{L}\p{M}\p{Nd}_];
fragment StringPart: ~["\\\r\n] | '\\' ~[\r\n];
