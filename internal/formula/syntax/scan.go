package syntax

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

type tokenKind uint8

const (
	end tokenKind = iota
	word
	numeral
	symbol
	define // opens a #define, whose line ends in a ;
)

type token struct {
	Span
	kind      tokenKind
	text      string
	opensLine bool
}

var (
	numeralPattern = regexp.MustCompile(`^(?:0[xX][0-9a-fA-F.]+(?:[pP][-+]?\d+)?|` +
		`(?:\d[\d_']*\.?[\d_]*|\.\d[\d_]*)(?:[eE][-+]?\d+)?)\w*`)
	// passedOver is an annotation such as @export, a documentation string, or a line's continuation.
	passedOver = regexp.MustCompile(`^(?:@\w+(?:\([^()]*\))?|"""(?s:.*?)"""|\\\r?\n)`)

	spelled = map[string]string{"and": "&&", "or": "||"}
	symbols = strings.Fields(`&& || == != <= >= += -= *= /= %= ++ -- :: -> => := ** << >>
		+ - * / % < > = ! ? : ; , . ( ) { } [ ] ^ & | ~`)
	typeset = map[rune]string{'−': "-", '×': "*", '·': "*", '÷': "/"}
)

type scanner struct {
	source    string
	at        int
	tokens    []token
	opensLine bool
	inDefine  bool
	// semicolons says whether the code has any. Without them, statements end at line ends.
	semicolons bool
	script     bool // comments start with #, and statements always end at line ends
}

func scan(source string, script bool) *scanner {
	s := &scanner{source: source, opensLine: true, script: script}
	for s.at < len(source) {
		s.next()
	}
	s.endLine()
	last := len(strings.TrimRightFunc(source, unicode.IsSpace))
	s.tokens = append(s.tokens, token{Span: Span{last, last}, opensLine: true})
	return s
}

func (s *scanner) emit(kind tokenKind, text string, length int) {
	s.tokens = append(s.tokens, token{Span{s.at, s.at + length}, kind, text, s.opensLine})
	s.at += length
	s.opensLine = false
}

func (s *scanner) endLine() {
	if s.inDefine {
		s.emit(symbol, ";", 0)
	}
	s.opensLine, s.inDefine = true, false
}

func isWordRune(r rune) bool { return r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) }

func (s *scanner) next() {
	rest := s.source[s.at:]
	r, size := utf8.DecodeRuneInString(rest)
	switch {
	case r == '\n':
		s.endLine()
		s.at++
	case unicode.IsSpace(r) || r == '\ufeff':
		s.at += size
	case s.script && strings.HasPrefix(rest, "//"):
		panic(Errorf(s.at, "In a script, start a comment with #, and write a floored quotient as floor(x / y)."))
	case strings.HasPrefix(rest, "//") || s.script && r == '#':
		s.skipLine()
	case passedOver.MatchString(rest):
		s.at += len(passedOver.FindString(rest))
	case strings.HasPrefix(rest, "/*"):
		length := strings.Index(rest[2:], "*/")
		if length < 0 {
			panic(Errorf(s.at, "This comment is never closed. End it with */."))
		}
		s.at += length + 4
	case r == '#':
		s.directive(rest)
	case isDigit(rest, 0) || r == '.' && isDigit(rest, 1):
		text := numeralPattern.FindString(rest)
		s.emit(numeral, text, len(text))
	case isWordRune(r):
		length := len(rest) - len(strings.TrimLeftFunc(rest, isWordRune))
		if operator := spelled[rest[:length]]; operator != "" {
			s.emit(symbol, operator, length)
		} else {
			s.emit(word, rest[:length], length)
		}
	case typeset[r] != "":
		s.emit(symbol, typeset[r], size)
	case strings.HasPrefix(rest, "===") || strings.HasPrefix(rest, "!=="):
		s.emit(symbol, rest[:2], 3)
	default:
		i := slices.IndexFunc(symbols, func(text string) bool { return strings.HasPrefix(rest, text) })
		if i < 0 {
			panic(Errorf(s.at, "%q has no meaning in a formula. Remove it, or put it in a // comment.", r))
		}
		s.semicolons = s.semicolons || r == ';' && !s.script
		s.emit(symbol, symbols[i], len(symbols[i]))
	}
}

func isDigit(text string, at int) bool { return at < len(text) && text[at] >= '0' && text[at] <= '9' }

func (s *scanner) skipLine() {
	line, _, _ := strings.Cut(s.source[s.at:], "\n")
	s.at += len(line)
}

// directive reads a line of the preprocessor's, or a script's comment.
func (s *scanner) directive(rest string) {
	line, _, _ := strings.Cut(rest, "\n")
	name := line[1 : len(line)-len(strings.TrimLeftFunc(line[1:], isWordRune))]
	// A test for GL_ES guards only a precision statement, and phones pass it.
	isTest := (name == "if" || name == "ifdef" || name == "ifndef") && !strings.Contains(line, "GL_ES")
	switch {
	case name == "define" && len(strings.Fields(line)) > 2:
		s.emit(define, "#define", len("#define"))
		s.inDefine = true
	case name == "else" || name == "elif" || isTest:
		panic(Errorf(s.at, "#%s is not evaluated here. Keep only the lines that your build compiles.", name))
	default:
		s.skipLine()
	}
}
