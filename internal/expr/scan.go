package expr

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"
)

type kind int

const (
	end kind = iota
	numeral
	name
	symbol
	stray // a character that starts no token
)

type token struct {
	kind       kind
	text       string // as typed, or for a symbol its ASCII spelling
	start, end int
}

// symbols are in order of length, so that the first to match is the longest.
var symbols = strings.Fields("=== !== >>> == != <= >= << >> && || ** // ++ -- + - * / % ^ ( ) [ ] { } , ; < > = & | ~ ! ?")

var typographic = map[rune]string{'−': "-", '–': "-", '×': "*", '·': "*", '÷': "/", '≠': "!=", '≤': "<=", '≥': ">="}

var (
	// spacedThousands is the start of 30 000.
	spacedThousands = regexp.MustCompile(`^[0-9]{1,3}(?:\p{Zs}[0-9]{3})+`)
	// quotedConstant is how Python spells an infinity or a NaN without a library.
	quotedConstant = regexp.MustCompile(`^float\(['"](?:-?inf|nan)['"]\)`)
)

// scan splits source into tokens, the last of which is end.
func (l *Language) scan(source string) []token {
	var tokens []token
	for at := 0; ; {
		rest := strings.TrimLeftFunc(source[at:], isBlank)
		at = len(source) - len(rest)
		if strings.TrimRightFunc(rest, isBlank) == ";" || rest == "" {
			return append(tokens, token{kind: end, start: at, end: at})
		}
		t, length := l.nextToken(rest)
		t.start = at
		t.end = at + length
		tokens = append(tokens, t)
		at = t.end
	}
}

func isBlank(c rune) bool { return unicode.IsSpace(c) || c == '\ufeff' || c == '\u200b' }

func isDigit(c byte) bool  { return '0' <= c && c <= '9' }
func isLetter(c byte) bool { return 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z' }

// nextToken returns the token that text starts with, and its length.
func (l *Language) nextToken(text string) (token, int) {
	first, size := utf8.DecodeRuneInString(text)
	switch {
	case isDigit(text[0]) || first == '.':
		length := l.numeralLength(text)
		return token{kind: numeral, text: text[:length]}, length
	case isLetter(text[0]) || first == '_':
		length := nameLength(text)
		return token{kind: name, text: strings.ReplaceAll(text[:length], `"`, "'")}, length
	case first == '∞':
		return token{kind: name, text: "∞"}, size
	case typographic[first] != "":
		return token{kind: symbol, text: typographic[first]}, size
	}
	for _, s := range symbols {
		// Where two signs are no operator, they are two signs.
		if strings.HasPrefix(text, s) && (s != "++" && s != "--" || l.refused[s] != "") {
			return token{kind: symbol, text: s}, len(s)
		}
	}
	return token{kind: stray, text: text[:size]}, size
}

func nameLength(text string) int {
	if strings.HasPrefix(text, "float(") {
		if constant := quotedConstant.FindString(text); constant != "" {
			return len(constant)
		}
	}
	length := 0
	for length < len(text) && (isLetter(text[length]) || isDigit(text[length]) || strings.IndexByte("_.:", text[length]) >= 0) {
		length++
	}
	return length
}

// numeralLength takes every letter that touches the digits, so that 12abc is refused whole.
func (l *Language) numeralLength(text string) int {
	exponentMarks := "eE"
	if strings.HasPrefix(text, "0x") || strings.HasPrefix(text, "0X") {
		exponentMarks = "pP"
	}
	length := 0
	if l == Plain {
		length = len(spacedThousands.FindString(text))
	}
	for length < len(text) {
		c, size := utf8.DecodeRuneInString(text[length:])
		exponentSign := (c == '+' || c == '-' || c == '−') && strings.IndexByte(exponentMarks, text[length-1]) >= 0 &&
			length+size < len(text) && isDigit(text[length+size])
		if !exponentSign && !isDigit(text[length]) && !isLetter(text[length]) && !strings.ContainsRune("_.'’", c) {
			break
		}
		length += size
	}
	return length
}
