package number

import (
	"encoding/hex"
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"
)

// maxDumpBytes bounds what a dump's shorthand for repeats may expand to.
const maxDumpBytes = 1 << 16

// Dump is a run of bytes, and how its text was understood.
type Dump struct {
	Bytes []byte
	// Source completes the phrase "read as": "a list in decimal".
	Source string
	// Addressed marks a stretch of memory, whose ends need not be those of a value.
	Addressed bool
	Notes     []Note
}

var (
	// promptLine is a command that was copied with its output, or gdb's complaint at the end of readable memory.
	promptLine = regexp.MustCompile(`(?m)^[ \t]*(?:\(gdb\)|\(lldb\)|\d+:\d+(?::x86)?>|\d*:? ?kd>|>>>|[$>] ` +
		`|\[?[\w.-]+@[\w.-]+[: ]|Cannot access memory).*$`)
	// omission is how Node and debuggers end bytes that they cut short.
	omission = regexp.MustCompile(`(?:\.\.\.|…)(?: \d+ more (?:bytes?|items?))?(\s*(?:[>\]})]|$))`)
)

// ReadDump reads bytes as dump programs, debuggers and languages print them.
func ReadDump(text string) (Dump, error) {
	plain := strings.ReplaceAll(text, "\r", "")
	plain = strings.Trim(promptLine.ReplaceAllString(plain, ""), " \t\n\ufeff")
	plain = strings.ReplaceAll(plain, "\u00a0", " ")

	var dump Dump
	var err error
	if pieces, ok := stringPieces(plain); ok {
		dump, err = readStrings(pieces)
	} else if isAddressed(plain) {
		dump, err = readAddressed(plain)
	} else {
		dump, err = readList(plain, strings.TrimSpace(text))
	}
	if err == nil && len(dump.Bytes) == 0 {
		err = notBytes(text)
	}
	return dump, err
}

func notBytes(text string) error {
	return fmt.Errorf("%s is not a run of bytes. Write each as two hexadecimal digits, as in 00 00 80 3F, "+
		"or paste them from xxd, a debugger or a program's output.", Quote(text))
}

var errDumpTooLong = errors.New("The repeats in that dump come to over 64 KiB. Paste only the lines that matter.")

// appendRepeated appends unit as many times as the digits of count say, or once if there are none.
func appendRepeated(bytes, unit []byte, count string) ([]byte, error) {
	times := 1
	if count != "" {
		times, _ = strconv.Atoi(count) // too many digits give the largest int
		if times > maxDumpBytes || len(bytes)+times*len(unit) > maxDumpBytes {
			return nil, errDumpTooLong
		}
	}
	for range times {
		bytes = append(bytes, unit...)
	}
	return bytes, nil
}

var (
	// stringOpening is what stands before a string of bytes: bytearray(, or a debugger's name for the value.
	stringOpening = regexp.MustCompile(`^(?:[^'"{\n]*=\s*)?(?:0x[0-9a-fA-F]+ (?:<[^>]*> )?)?(?:bytearray|bytes)?\(?`)
	stringPiece   = regexp.MustCompile(`^[\s,]*(b?)(?:'((?:\\.|[^'\\])*)'|"((?:\\.|[^"\\])*)")(?: <repeats (\d+) times>)?`)
	stringEscape  = regexp.MustCompile(`^\\(?:x([0-9a-fA-F]{2})|([0-3]?[0-7]{1,2})|([abefnrtv\\'"?]))`)
)

// piece is one quoted part of a string of bytes. gdb prints several, to shorten runs of one byte.
type piece struct{ body, repeats string }

// stringPieces splits a string literal of bytes, and reports false for anything else, such as quoted hex digits.
func stringPieces(text string) ([]piece, bool) {
	opening := stringOpening.FindString(text)
	rest := text[len(opening):]
	holdsBytes := strings.Contains(rest, `\`) || strings.Contains(opening, "$")
	var pieces []piece
	for {
		match := stringPiece.FindStringSubmatch(rest)
		if match == nil {
			return pieces, pieces != nil && holdsBytes && strings.Trim(rest, "); \n") == ""
		}
		holdsBytes = holdsBytes || match[1] == "b"
		pieces = append(pieces, piece{body: match[2] + match[3], repeats: match[4]})
		rest = rest[len(match[0]):]
	}
}

func readStrings(pieces []piece) (Dump, error) {
	dump := Dump{Source: "a string with escapes"}
	for _, p := range pieces {
		unit, err := unescape(p.body)
		if err != nil {
			return Dump{}, err
		}
		if dump.Bytes, err = appendRepeated(dump.Bytes, unit, p.repeats); err != nil {
			return Dump{}, err
		}
	}
	return dump, nil
}

// unescape reads the escapes that C and Python share.
func unescape(body string) ([]byte, error) {
	const letters, meanings = `abefnrtv\'"?`, "\a\b\x1b\f\n\r\t\v\\'\"?"
	var bytes []byte
	for body != "" {
		if body[0] != '\\' {
			bytes = append(bytes, body[0])
			body = body[1:]
			continue
		}
		match := stringEscape.FindStringSubmatch(body)
		switch {
		case match == nil:
			return nil, fmt.Errorf(`%s does not start with an escape for one byte. Write it as \x80 or \200.`, Quote(body))
		case match[1] != "":
			bytes, _ = hex.AppendDecode(bytes, []byte(match[1]))
		case match[2] != "":
			octal, _ := strconv.ParseUint(match[2], 8, 8)
			bytes = append(bytes, byte(octal))
		default:
			bytes = append(bytes, meanings[strings.Index(letters, match[3])])
		}
		body = body[len(match[0]):]
	}
	return bytes, nil
}

// decimalByte reads a byte that may be signed. A leading zero is allowed only on two digits, where it cannot mean octal.
func decimalByte(word string) (byte, error) {
	n, err := strconv.Atoi(word)
	switch {
	case len(word) > 2 && word[0] == '0':
		return 0, fmt.Errorf("%s looks like octal. Print the bytes in hexadecimal, as gdb's x/16xb or od -t x1 does.",
			Quote(word))
	case err != nil || n < -128 || n > 255:
		return 0, fmt.Errorf("%s is not a byte, which is −128 to 255. Print the memory byte by byte, "+
			"as gdb's x/16xb or od -t x1 does.", Quote(word))
	}
	return byte(n), nil
}

func isHex(text string) bool { return text != "" && strings.Trim(text, "0123456789abcdefABCDEF") == "" }

// every reports whether test holds for each of items.
func every[T any](items []T, test func(T) bool) bool {
	for _, item := range items {
		if !test(item) {
			return false
		}
	}
	return true
}
