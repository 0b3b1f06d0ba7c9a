package number

import (
	"encoding/hex"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"
)

var (
	// decoration is what languages and debuggers print around the values of a list. In order: comments; the character
	// after a char's value; casts; declarations; and the names and sizes of containers.
	decoration = regexp.MustCompile(`(?im)//.*$|/\*.*?\*/` +
		`|[ \t]'(?:\\.[^']*|[^'\\])'` +
		`|\((?:const |unsigned |signed )*(?:s?byte|char|u?int8_t) ?(?:\[\d*\])?\)` +
		`|^unsigned int \w+_len = \d+;|^[^={}\n]*[\w\]] =(?:\s|$)|^0x[0-9a-f]{8,16} \{` +
		`|(?:new |\{)?\b(?:s?byte|uint8|u8) ?\[\w*\]\}?|\[\](?:byte|uint8)|vec!|\bbyteLength: \d+|\[Uint8Contents\]:` +
		`|"type": ?"Buffer", ?"data":|dtype=u?int8|array\('b',` +
		`|(?:new )?\b(?:u?int8(?:clamped)?array|(?:array)?buffer(?:\.from)?|bytes(?:\.fromhex)?|bytearray|array)\b(?:\(\d+\) )?`)
	// indexedItem is one element as a debugger lists it: [0] = 0xcd, or [0]: 205, or a row of a watch window.
	indexedItem = regexp.MustCompile(`\[(?:\d+|0x[0-9a-fA-F]+)\](?:\s*[=:]\s*|\t| {2,})(-?\w+)`)
	repeats     = regexp.MustCompile(` <repeats (\d+) times>`)
	// joiningDash is one between bytes, as C# and WinDbg print them, and so no minus sign.
	joiningDash = regexp.MustCompile(`(\w)-`)
	byteSuffix  = regexp.MustCompile(`_?[ui]8$`)
)

// item is one word of a list, and the digits that say how often it repeats.
type item struct{ word, repeats string }

// readList reads bytes without addresses: bare hex digits, or a list as some language writes it.
func readList(text, typed string) (Dump, error) {
	shortened := omission.MatchString(text)
	text = omission.ReplaceAllString(text, "$1")
	items, listed := listItems(text)

	var dump Dump
	var err error
	if inDecimal(items, listed) {
		dump, err = readItems(items, decimalItem)
		dump.Source = "a list in decimal"
		dump.Notes = hexReading(items, typed)
	} else {
		dump, err = readItems(items, hexItem)
		dump.Source = "hexadecimal"
	}
	if shortened {
		dump.Addressed = true
		dump.Notes = append(dump.Notes, Note{
			Code: "bytes-missing", Message: "The program that printed these bytes cut them short, so only the first were read.",
		})
	}
	return dump, err
}

// listItems returns the words in text, and whether they are the elements of a list in some language.
func listItems(text string) (items []item, listed bool) {
	if elements := indexedItem.FindAllStringSubmatch(text, -1); elements != nil && !strings.Contains(text, "] = {") {
		for _, element := range elements {
			items = append(items, item{word: strings.ToLower(element[1])})
		}
		return items, true
	}
	listed = strings.ContainsAny(text, "[{(") && (strings.Contains(text, ",") || repeats.MatchString(text))
	text = strings.ToLower(decoration.ReplaceAllString(text, " "))
	text = repeats.ReplaceAllString(text, "×$1")
	text = joiningDash.ReplaceAllString(strings.ReplaceAll(text, `\x`, " 0x"), "$1 ")
	parts := func(c rune) bool { return unicode.IsSpace(c) || strings.ContainsRune(`,;:[]{}()<>"'`, c) }
	for word := range strings.FieldsFuncSeq(text, parts) {
		word, times, _ := strings.Cut(word, "×")
		if word != "-" {
			items = append(items, item{word: byteSuffix.ReplaceAllString(word, ""), repeats: times})
		}
	}
	return items, listed
}

// inDecimal reports whether the words without 0x are decimal. A language's list is, unless it has hex letters.
// Elsewhere digits are hex if they come in pairs.
func inDecimal(items []item, listed bool) bool {
	bare := slices.DeleteFunc(slices.Clone(items), func(it item) bool { return strings.HasPrefix(it.word, "0x") })
	if len(bare) == 0 || !every(bare, func(it item) bool { return isDigits(strings.TrimPrefix(it.word, "-")) }) {
		return false
	}
	paired := every(bare, func(it item) bool { return len(it.word)%2 == 0 && it.word[0] != '-' })
	return listed || !paired && len(items) > 1
}

func readItems(items []item, read func(word string) ([]byte, error)) (Dump, error) {
	var dump Dump
	for _, it := range items {
		unit, err := read(it.word)
		if err != nil {
			return Dump{}, err
		}
		if dump.Bytes, err = appendRepeated(dump.Bytes, unit, it.repeats); err != nil {
			return Dump{}, err
		}
	}
	return dump, nil
}

func decimalItem(word string) ([]byte, error) {
	if strings.HasPrefix(word, "0x") {
		return hexItem(word)
	}
	b, err := decimalByte(word)
	return []byte{b}, err
}

func hexItem(word string) ([]byte, error) {
	digits, prefixed := strings.CutPrefix(word, "0x")
	if len(digits) == 1 {
		digits = "0" + digits
	}
	bytes, err := hex.DecodeString(digits)
	switch {
	case err != nil || len(bytes) == 0:
		return nil, notBytes(word)
	case prefixed && len(bytes) > 1:
		return nil, fmt.Errorf("%s is a whole word, which has no byte order. Give it as bits, or write its bytes one by one.",
			Quote(word))
	}
	return bytes, nil
}

// hexReading offers hexadecimal for a decimal list that would pass for it, and would then be other bytes.
func hexReading(items []item, typed string) []Note {
	var words []string
	differs := false
	for _, it := range items {
		if len(it.word) > 2 || !isDigits(it.word) || it.repeats != "" {
			return nil
		}
		word := strings.Repeat("0", 2-len(it.word)) + it.word
		words = append(words, word)
		differs = differs || word[0] != '0'
	}
	if !differs {
		return nil
	}
	return []Note{{
		Code: "ambiguous-number", Old: typed, New: strings.Join(words, " "),
		Message: fmt.Sprintf("%s was read in decimal, as languages print lists. The same digits could be hexadecimal.",
			Quote(typed)),
	}}
}
