" Most keywords of DEVS are contextual, so each is matched only in the region where it is one.
if exists('b:current_syntax')
  finish
endif
scriptencoding utf-8
syntax sync fromstart

" Expressions and statements. Where two matches start together the later one wins.
syntax cluster devsCode contains=devsName,devsCall,devsConstructor,devsBuiltin,devsNumber,devsString,devsComment
syntax cluster devsCode add=devsControl,devsConstant,devsLet,devsLoop,devsBlock,devsParentheses,devsBrackets
syntax match devsName contained /\k\+/
syntax match devsCall contained /\k\+\ze(/
syntax match devsConstructor contained /\u\k*\ze(/
syntax match devsBuiltin contained /\v([^.]\.)@2<!<(now|elapsed|remaining)>:@!/
syntax match devsNumber contained /\v<\d+(\.\d+)?([eE][-+]?\d+)?(ps|ns|us|ms|s|min|h|d)?>/
syntax match devsControl contained /\v(\.|-\> |, )@3<!<(when|implies)\ze(\s+(implies>)@!(\k|[!("[]|-\k|-\()|$)/
syntax match devsControl contained /\v<is\ze\s+((for|if)>|(in|is|implies|when|weight)\s+(\k|[-!("[]))@!\k/
syntax keyword devsControl contained if else match while break continue return emit keep illegal
syntax keyword devsConstant contained true false inf
syntax region devsLet contained matchgroup=devsDeclaration start=/\v<(let|var)>/ end=/\ze[=;}]/ contains=devsAnnotation
syntax region devsLoop contained matchgroup=devsControl start=/\<for\>/ end=/\v(\k\s+)@<=(<for\s+)@<!in>|\ze[{;}]/
syntax match devsBinder contained /\v([[,]\s*(match>)@!\k+\s+)@80<=in>/
syntax region devsBlock contained matchgroup=devsDelimiter start=/{/ end=/}/ contains=@devsCode,devsStart
syntax region devsParentheses contained matchgroup=devsDelimiter start=/(/ end=/)\|\ze[;}]/ contains=@devsCode
syntax region devsBrackets contained matchgroup=devsDelimiter start=/\[/ end=/]\|\ze[;}]/ contains=@devsCode,devsBinder
syntax region devsString contained start=/"/ skip=/\\./ end=/"\|$/ contains=devsEscape,@Spell
syntax match devsEscape contained /\v\\(["\\\/bfnrt]|u\x{4})/

" Types, and names that are declared with one.
syntax cluster devsTypes contains=devsType,devsNumber,devsRange,devsTypeArguments,devsParentheses,devsComment
syntax match devsType contained /\v<\d@!\k+>(\s*(\.\.|[-+*\/%(]))@!/
syntax region devsRange contained matchgroup=devsDelimiter start=/\.\.<\=/ end=/\ze[=;,)>{}]/ contains=@devsCode
syntax region devsTypeArguments contained matchgroup=devsDelimiter start=/</ end=/>\|\ze[;=]/
      \ contains=@devsTypes,devsParameterKind
syntax match devsParameterKind contained /\v<(fn|model)\ze\s+\k/
syntax region devsVariants contained matchgroup=devsDelimiter start=/{/ end=/}/ contains=devsParameters,devsComment
syntax region devsAnnotation contained start=/:/ end=/\ze[=;,)}]/ contains=@devsTypes,devsVariants
syntax region devsValue contained start=/=/ end=/\ze[;,)}]/ contains=@devsCode
syntax region devsResult contained start=/->/ end=/\ze[{;]/ contains=@devsTypes
syntax region devsParameters contained matchgroup=devsDelimiter start=/(/ end=/)/
      \ contains=devsAnnotation,devsValue,devsComment
syntax region devsFields contained matchgroup=devsDelimiter start=/{/ end=/}/
      \ contains=devsAnnotation,devsValue,devsBrackets,devsComment

" Atomic models.
syntax region devsAtomicBody contained matchgroup=devsDelimiter start=/{/ end=/}/
      \ contains=devsFieldSection,devsCodeSection,devsValueSection,devsOrderSection,devsFunction,devsComment,
      \ devsBackground,devsProcess
syntax match devsFieldSection contained /\v<(X|Y|S|inputs|outputs|state)>/ nextgroup=devsFields skipwhite skipempty
syntax region devsCodeSection contained matchgroup=devsSection
      \ start=/\v<(s0|ta|λ|δint|δext|δcon|initial|output|internal|external|confluent)>/ end=/\ze[{;}]/
      \ contains=devsComment nextgroup=devsBlock
syntax region devsValueSection contained matchgroup=devsSection
      \ start=/\v<(requires|invariant|watch|tally|resource|der|tolerance)>|<(ta|idle)\ze\s*\=/ end=/\ze[;}]/ contains=@devsCode,devsWeight
syntax match devsWeight contained /\v([[:keyword:]\]})]\s+)@40<=(<(watch|tally|der|requires|invariant|implies|match)\s+)@40<!<weight>(\s*[;+*\/%?.&|<>=])@!/
syntax region devsOrderSection contained matchgroup=devsSection start=/\v<(δcon|confluent)\ze\s*\=/ end=/\ze[;}]/
      \ contains=devsTransition,devsComment
syntax keyword devsTransition contained δint δext internal external

" Processes. Most of their words count only at the start of a statement.
syntax match devsBackground contained /\<background\>/
syntax region devsProcess contained matchgroup=devsDeclaration start=/\<process\>/ end=/\ze[{;]/
      \ contains=devsFunctionName,devsParameters,devsResult,devsComment nextgroup=devsProcessBlock
syntax region devsProcessBlock contained matchgroup=devsDelimiter start=/{/ end=/}/
      \ contains=@devsCode,devsProcessBlock,devsStart,devsProcessWord,devsRequest
syntax match devsStart contained /\v(^\s*|[{};]\s*)@80<=<start\ze\s+\k/
syntax match devsProcessWord contained /\v(^\s*|[{};]\s*)@80<=<(wait|after|when)>(\s*([.[=|,}]|[-+*\/]\=))@!/
syntax match devsProcessWord contained /\v(<wait\s+)@80<=until>/
syntax match devsProcessWord contained /\v(^\s*|[{};]\s*)@80<=<(try|together|preempted)\ze\s*(\{|$)/
syntax match devsProcessWord contained /\v(^\s*|[{};=]\s*)@80<=<receive\ze\s+\k/
syntax region devsRequest contained matchgroup=devsControl start=/\v(^\s*|[{};]\s*)@80<=<(seize|release)\ze\s+\k/
      \ end=/\ze[{;}]/ contains=@devsCode,devsBy,devsAny
syntax match devsBy contained /\v((^|[[:keyword:]\])])\s+)@80<=(<(seize|release)\s+|[[:keyword:]\])]\s+(<seize\s+)@<!by\s+)@80<!<by>/
syntax region devsAny contained matchgroup=devsDelimiter start=/\v\[\ze\s*any\s+\k+\s+in>/ end=/]\|\ze[;}]/
      \ contains=@devsCode,devsAnyWord
syntax match devsAnyWord contained /\v(\[\s*)@80<=any>|(\[\s*any\s+\k+\s+)@80<=in>/

" Coupled models.
syntax region devsCoupledBody contained matchgroup=devsDelimiter start=/{/ end=/}/
      \ contains=devsItem,devsComponent,devsPortSection,devsCoupledBody,devsComment
syntax region devsItem contained start=/\ze\k/ end=/\ze[;}]/ contains=@devsCode,devsCouplingWord
syntax match devsCouplingWord contained /\v(^\s*|[{};,]\s*|-\>\s*)@80<=<(new|delete)\ze\s+((when|after|for)>)@!\k+\s*\[/
syntax match devsCouplingWord contained /\v([[:keyword:]\])]\s+)@80<=([[:keyword:]\])]\s+(when|after|in|is|implies)\s+)@80<!<after>/
syntax match devsCouplingWord contained /\v(^\s*)@80<=after\ze\s+[[:keyword:](]/
syntax region devsItem contained start=/\v\ze<(if|else|for)>/ end=/\ze[{;}]/ contains=@devsCode
syntax region devsItem contained matchgroup=devsSection start=/\v<select\ze\s+\k/
      \ start=/\v<(requires|invariant)>(\s*(\[[^]]*\])?\s*(\(\k+\))?\s*(-\>|\.))@!/ end=/\ze[;}]/ contains=@devsCode
syntax region devsItem contained matchgroup=devsSection start=/\v<watch\ze\s+\k/ end=/\ze[;}]/
      \ contains=@devsCode,devsWeight
syntax region devsComponent contained matchgroup=devsDeclaration start=/\v<component\ze\s+\k/ end=/\ze[;}]/
      \ contains=@devsCode,devsModel,devsKey
syntax match devsModel contained /\v(\=\s*|\]\s*:\s*)@8<=(\k|\.)+/ nextgroup=devsTypeArguments
syntax region devsKey contained matchgroup=devsDelimiter start=/\v\[\ze[^][]*\]\s*:/ end=/]\|\ze[;}]/
      \ contains=devsType,devsNumber,devsVariants,devsComment
syntax match devsPortSection contained /\v<(X|Y|inputs|outputs)\ze\s*(\{|$)/ nextgroup=devsFields skipwhite skipempty

" Declarations.
syntax cluster devsHead contains=devsTypeArguments,devsParameters,devsDeclaredName,devsComment
syntax match devsDeclaredName contained /\k\+/
syntax match devsFunctionName contained /\k\+/
syntax match devsDeclaration /\v<(classic|extern|private|export)>/
syntax region devsTop matchgroup=devsDeclaration start=/\<atomic\>/ end=/\ze{/ contains=@devsHead nextgroup=devsAtomicBody
syntax region devsTop matchgroup=devsDeclaration start=/\<coupled\>/ end=/\ze{/ contains=@devsHead nextgroup=devsCoupledBody
syntax region devsTop matchgroup=devsDeclaration start=/\<struct\>/ end=/\ze{/ contains=@devsHead nextgroup=devsFields
syntax region devsTop matchgroup=devsDeclaration start=/\<enum\>/ end=/\ze{/ contains=@devsHead nextgroup=devsVariants
syntax region devsTop matchgroup=devsDeclaration start=/\<type\>/ end=/\ze;/ contains=@devsTypes,devsVariants
syntax region devsTop matchgroup=devsDeclaration start=/\<const\>/ end=/\ze;/ contains=devsAnnotation,devsValue,devsComment
syntax region devsTop matchgroup=devsDeclaration start=/\<resolution\>/ end=/\ze;/ contains=@devsCode
syntax region devsTop matchgroup=devsInclude start=/\<import\>/ end=/\ze;/ contains=devsString,devsInclude,devsComment
syntax match devsInclude contained /\<as\ze\s\+\k/
syntax region devsFunction matchgroup=devsDeclaration start=/\<fn\>/ end=/\ze[{;]/
      \ contains=devsFunctionName,devsTypeArguments,devsParameters,devsResult,devsComment nextgroup=devsBlock

syntax region devsComment start=+//+ end=/$/ contains=@Spell
syntax region devsComment start=+/\*+ end=+\*/+ contains=@Spell

highlight default link devsAnyWord Statement
highlight default link devsBackground Keyword
highlight default link devsBinder Statement
highlight default link devsBuiltin Identifier
highlight default link devsBy Statement
highlight default link devsCall Function
highlight default link devsComment Comment
highlight default link devsConstant Boolean
highlight default link devsConstructor Type
highlight default link devsControl Statement
highlight default link devsCouplingWord Statement
highlight default link devsDeclaration Keyword
highlight default link devsDeclaredName Type
highlight default link devsEscape SpecialChar
highlight default link devsFieldSection devsSection
highlight default link devsFunctionName Function
highlight default link devsInclude Include
highlight default link devsModel Type
highlight default link devsNumber Number
highlight default link devsParameterKind Keyword
highlight default link devsPortSection devsSection
highlight default link devsProcessWord Statement
highlight default link devsSection PreProc
highlight default link devsStart Statement
highlight default link devsString String
highlight default link devsTransition devsSection
highlight default link devsType Type
highlight default link devsWeight Statement

let b:current_syntax = 'devs'
