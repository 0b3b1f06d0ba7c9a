package program

import (
	"errors"
	"fmt"
	"regexp"
	"strings"
	"unicode"
)

const longestName = 64

var identifier = regexp.MustCompile(`^[A-Za-z_][A-Za-z0-9_]*$`)

// CheckName says what is wrong with a name for generated code, if anything.
func CheckName(name string) error {
	switch {
	case len(name) > longestName:
		return fmt.Errorf("The name is too long: use at most %d characters.", longestName)
	case !identifier.MatchString(name):
		return errors.New("The name becomes an identifier in code, so use only the letters A to Z, digits and _, " +
			"and do not start with a digit: turn_rate, say.")
	}
	return nil
}

// Snake turns any text into lower-case words joined by single underscores, starting with a letter.
func Snake(text string) string {
	var words strings.Builder
	previous := ' '
	for _, r := range text {
		if r > unicode.MaxASCII || !unicode.IsLetter(r) && !unicode.IsDigit(r) {
			previous = ' '
			continue
		}
		if words.Len() > 0 && (previous == ' ' || unicode.IsUpper(r) && unicode.IsLower(previous)) {
			words.WriteByte('_')
		}
		words.WriteRune(unicode.ToLower(r))
		previous = r
	}
	name := words.String()
	if name == "" || name[0] <= '9' {
		return "field" + name
	}
	return name
}

// Pascal turns a snake name into PascalCase.
func Pascal(name string) string {
	var joined strings.Builder
	for word := range strings.SplitSeq(name, "_") {
		joined.WriteString(strings.ToUpper(word[:1]) + word[1:])
	}
	return joined.String()
}
