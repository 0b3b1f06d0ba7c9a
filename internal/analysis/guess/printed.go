package guess

import (
	"regexp"
	"strings"

	"ulpscope/internal/ieee"
)

var (
	// Microsoft's C library prints NaN as -nan(ind), and its older versions as 1.#QNAN or -1.#IND.
	printedNaN      = regexp.MustCompile(`^(?i)([-+]?)(?:nan\(\w*\)|1\.#(?:qnan|ind)0*)$`)
	printedInfinity = regexp.MustCompile(`^(?i)([-+]?)1\.#inf0*$`)
	// printedColor is Unity's RGBA(1, 0.5, 0, 1), Unreal's (R=1,G=0.5,B=0,A=1), or a constructor.
	printedColor = regexp.MustCompile(`^(?:RGBA?\(|(?:new )?(?:FLinear)?Color\(|\(?R=)` +
		`([0-9.]+)f?[, ]+(?:G=)?([0-9.]+)f?[, ]+(?:B=)?([0-9.]+)f?(?:[, ]+(?:A=)?[0-9.]+f?)?\)?;?$`)
)

// asPrinted reads what a library prints in a form of its own.
func asPrinted(text string) []Reading {
	if match := printedNaN.FindStringSubmatch(text); match != nil {
		return reading("a NaN", "float", "value", match[1]+"nan")
	}
	if match := printedInfinity.FindStringSubmatch(text); match != nil {
		return reading("an infinity", "float", "value", match[1]+"inf")
	}
	if match := printedColor.FindStringSubmatch(text); match != nil {
		return reading("a linear colour", "color", "value", strings.Join(match[1:], " "))
	}
	return nil
}

// asFormat reads a format's name as a wish to see it hold a number.
func asFormat(text string) []Reading {
	f, err := ieee.ParseFormat(text)
	if err != nil {
		return nil
	}
	readings := reading("the format "+f.Name, "float", "format", f.Name, "value", "0.1")
	readings[0].IsExample = true
	return readings
}
