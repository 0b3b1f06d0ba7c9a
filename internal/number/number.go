// Package number reads numbers, quantities and vectors exactly, in the forms that people type and paste.
package number

import (
	"fmt"
	"math/big"
	"strings"
	"unicode"
	"unicode/utf8"

	"ulpscope/internal/ieee"
)

// MaxLength is the most characters that one number may have.
const MaxLength = 20_000

// Number is the exact value of what was typed.
type Number struct {
	ieee.Real
	// Clamped marks a magnitude so far outside every format that 2^±70000 stands in for it.
	Clamped bool
}

// Note is a remark on text that was read, but may not mean what its author thinks.
type Note struct {
	Code    string // ambiguous-number, suffix-ignored or bytes-missing
	Message string
	// Replacing Old with New in the text gives the other reading. New is empty if there is none.
	Old, New string
}

// Reader reads text and collects notes on it. Its zero value reads plain numbers.
type Reader struct {
	Units Units
	// Format is where the numbers are bound, which decides whether a dropped suffix matters. Zero means f32.
	Format ieee.Format
	Notes  []Note
}

// Parse reads one plain number, and discards any notes.
func Parse(text string) (Number, error) {
	return new(Reader).Number(text)
}

// Number reads the whole of text as one number. It may be infinite or NaN.
func (r *Reader) Number(text string) (Number, error) {
	if len(text) > MaxLength && utf8.RuneCountInString(text) > MaxLength {
		return Number{}, fmt.Errorf("A number may have at most 20,000 characters; this one has %d. "+
			"Drop some digits, or use an exponent.", utf8.RuneCountInString(text))
	}
	plain := strings.ToLower(normalise(text))
	if plain == "" {
		return Number{}, fmt.Errorf("A number is missing. Type one, such as %s.", r.Units.examples())
	}
	if special, ok := readSpecial(plain); ok {
		return Number{Real: special}, nil
	}
	if total, ok := r.Units.sumOfParts(plain); ok {
		return total, nil
	}
	body, unit := r.Units.cut(plain)
	read, err := readQuotient(body)
	if err != nil {
		return Number{}, r.explain(text, plain, err)
	}
	value, err := read.value.times(unit).number()
	if err != nil {
		return Number{}, r.explain(text, plain, err)
	}
	r.Notes = append(r.Notes, read.notes...)
	r.noteSuffix(strings.TrimSpace(text), read)
	return value, nil
}

// normalise turns typographic signs and spaces into ASCII ones.
func normalise(text string) string {
	return strings.TrimSpace(strings.Map(func(c rune) rune {
		switch {
		case c == '−' || c == '–' || c == '‑':
			return '-'
		case c >= '！' && c <= '～': // full-width forms, from East Asian keyboards
			return c - '！' + '!'
		case c == '、':
			return ','
		case c == '’':
			return '\''
		case c == '\ufeff' || c == '\u200b':
			return -1
		case c != '\n' && c != '\t' && unicode.IsSpace(c):
			return ' '
		}
		return c
	}, text))
}

func readSpecial(text string) (ieee.Real, bool) {
	body, negative := cutSign(text)
	switch body {
	case "inf", "infinity", "∞":
		return ieee.Real{Class: ieee.Infinite, Neg: negative}, true
	case "nan":
		return ieee.Real{Class: ieee.NotANumber, Neg: negative}, true
	}
	return ieee.Real{}, false
}

func cutSign(text string) (rest string, negative bool) {
	if rest, ok := strings.CutPrefix(text, "-"); ok {
		return strings.TrimSpace(rest), true
	}
	return strings.TrimSpace(strings.TrimPrefix(text, "+")), false
}

// noteSuffix warns when a compiler, which obeys the suffix, would store another value than we do.
func (r *Reader) noteSuffix(typed string, read reading) {
	if read.compiled == nil {
		return
	}
	format := r.Format
	if format == (ieee.Format{}) {
		format = ieee.F32
	}
	exact, err := read.value.number()
	if err != nil {
		return
	}
	ours, _ := format.Round(exact.Real, ieee.NearestEven)
	theirs, _ := format.Round(*read.compiled, ieee.NearestEven)
	if ours.Bits().Cmp(theirs.Bits()) == 0 {
		return
	}
	note := Note{Code: "suffix-ignored", Old: typed, Message: fmt.Sprintf(
		"The suffix in %s was dropped, so the number is read as written. C would round it first, to %s.",
		Quote(typed), theirs.Shortest())}
	if theirs.IsFinite() {
		note.New = theirs.Shortest()
	}
	r.Notes = append(r.Notes, note)
}

// explain words a failure for the person who typed the text.
func (r *Reader) explain(typed, plain string, cause error) error {
	if cause != errSyntax { //nolint:errorlint // never wrapped
		return fmt.Errorf("%s %w", Quote(typed), cause)
	}
	body := strings.TrimRightFunc(plain, func(c rune) bool { return unicode.IsLetter(c) || c == '°' || c == '%' })
	if _, err := readQuotient(strings.TrimSpace(body)); err == nil && len(plain)-len(body) > 1 {
		return fmt.Errorf("%s ends in %s, which is no unit here. %s", Quote(typed), Quote(plain[len(body):]), r.Units.advice())
	}
	return fmt.Errorf("%s is not a number. Try a form such as %s.", Quote(typed), r.Units.examples())
}

// Quote puts a user's text in quotation marks for a message, shortened if it is long.
func Quote(text string) string {
	const most = 40
	runes := []rune(strings.TrimSpace(text))
	if len(runes) > most {
		return "“" + string(runes[:most]) + "…”"
	}
	return "“" + string(runes) + "”"
}

// Int64 returns n if it is a whole number that fits.
func (n Number) Int64() (int64, bool) {
	if n.Class != ieee.Finite || !n.Abs.IsInt() {
		return 0, false
	}
	whole := new(big.Int).Set(n.Abs.Num())
	if n.Neg {
		whole.Neg(whole)
	}
	return whole.Int64(), whole.IsInt64()
}
