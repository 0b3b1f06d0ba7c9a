package expr

import (
	"fmt"
	"regexp"
	"strings"
	"unicode/utf8"
)

// Error is a fault at one place in an expression.
type Error struct {
	Source     string
	Start, End int // in bytes
	Message    string
	// UnknownName marks a variable, or a function that the calculator lacks.
	UnknownName bool
}

// Column is where the fault starts, in characters from 1.
func (e *Error) Column() int { return utf8.RuneCountInString(e.Source[:e.Start]) + 1 }

func (e *Error) Error() string {
	return fmt.Sprintf("At character %d: %s", e.Column(), e.Message)
}

// Pointer returns the text around the fault, and under it a line that marks the place.
func (e *Error) Pointer() string {
	const reach = 16
	oneLine := strings.NewReplacer("\n", " ", "\t", " ")
	before := []rune(oneLine.Replace(e.Source[:e.Start]))
	after := []rune(oneLine.Replace(e.Source[e.Start:]))
	if len(before) > reach {
		before = append([]rune{'…'}, before[len(before)-reach:]...)
	}
	if len(after) > reach {
		after = append(after[:reach], '…')
	}
	width := min(max(utf8.RuneCountInString(e.Source[e.Start:e.End]), 1), reach)
	return string(before) + string(after) + "\n" + strings.Repeat(" ", len(before)) + strings.Repeat("^", width)
}

// lostPlus matches the spaces between two operands, where a link may have had a +.
var lostPlus = regexp.MustCompile(`([\w.)]) +([\w.(])`)

// WithPlus returns the expression with a + between operands that have only spaces between them, if that mends it.
func (e *Error) WithPlus(language *Language) (string, bool) {
	mended := e.Source
	for range 2 { // matches cannot overlap, so one pass skips a lone digit's second space
		mended = lostPlus.ReplaceAllString(mended, "$1 + $2")
	}
	_, err := language.Parse(mended)
	return mended, err == nil && mended != e.Source
}
