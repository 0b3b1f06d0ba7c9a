// Package ieee is binary floating point done exactly: formats as rows of a table, and one implementation of
// rounding, arithmetic and printing for all of them.
package ieee

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
)

// Specials says what a format does with its highest exponent.
type Specials int

const (
	InfAndNaN  Specials = iota // it holds the infinities and the NaNs, as in IEEE 754
	NaNOnly                    // it holds numbers, except that all ones is NaN; overflow gives NaN
	NoSpecials                 // it holds numbers; overflow saturates
)

// Format is a layout of sign, exponent and fraction bits. Formats compare with ==.
type Format struct {
	Name       string
	Title      string // what people know it as
	ExpBits    int
	FracBits   int // the bits after the binary point
	Specials   Specials
	Unsigned   bool
	IntegerBit bool // the bit before the point is stored, not implied
}

var (
	F16  = Format{Name: "f16", Title: "half", ExpBits: 5, FracBits: 10}
	BF16 = Format{Name: "bf16", Title: "bfloat16", ExpBits: 8, FracBits: 7}
	F32  = Format{Name: "f32", Title: "float", ExpBits: 8, FracBits: 23}
	F64  = Format{Name: "f64", Title: "double", ExpBits: 11, FracBits: 52}
	X87  = Format{Name: "x87", Title: "80-bit extended", ExpBits: 15, FracBits: 63, IntegerBit: true}
	F128 = Format{Name: "f128", Title: "quadruple", ExpBits: 15, FracBits: 112}
)

// Formats lists the named formats.
var Formats = []Format{
	F16, BF16,
	{Name: "tf32", Title: "TensorFloat-32", ExpBits: 8, FracBits: 10},
	F32, F64, X87, F128,
	{Name: "e5m2", Title: "OCP 8-bit", ExpBits: 5, FracBits: 2},
	{Name: "e4m3fn", Title: "OCP 8-bit, no infinity", ExpBits: 4, FracBits: 3, Specials: NaNOnly},
	{Name: "e3m2fn", Title: "OCP 6-bit", ExpBits: 3, FracBits: 2, Specials: NoSpecials},
	{Name: "e2m3fn", Title: "OCP 6-bit", ExpBits: 2, FracBits: 3, Specials: NoSpecials},
	{Name: "e2m1fn", Title: "OCP 4-bit", ExpBits: 2, FracBits: 1, Specials: NoSpecials},
	{Name: "uf11", Title: "unsigned 11-bit", ExpBits: 5, FracBits: 6, Unsigned: true},
	{Name: "uf10", Title: "unsigned 10-bit", ExpBits: 5, FracBits: 5, Unsigned: true},
}

var aliases = map[string]Format{
	"half": F16, "binary16": F16, "float16": F16, "fp16": F16,
	"bfloat16": BF16,
	"float":    F32, "single": F32, "binary32": F32, "float32": F32, "fp32": F32,
	"double": F64, "binary64": F64, "float64": F64, "fp64": F64,
	"extended": X87, "f80": X87, "float80": X87,
	"quad": F128, "quadruple": F128, "binary128": F128, "float128": F128, "fp128": F128,
}

// The limits of an eXmY layout.
const (
	minExpBits, maxExpBits   = 2, 15
	minFracBits, maxFracBits = 1, 112
)

var layoutName = regexp.MustCompile(`^e([0-9]{1,9})m([0-9]{1,9})$`)

// ParseFormat finds a format by its name, an alias or eXmY, in any letter case. A layout that has a name of its
// own comes back under that name: e8m23 is F32.
func ParseFormat(name string) (Format, error) {
	key := strings.ToLower(strings.TrimSpace(name))
	if f, ok := aliases[key]; ok {
		return f, nil
	}
	names := make([]string, len(Formats))
	for i, f := range Formats {
		if f.Name == key {
			return f, nil
		}
		names[i] = f.Name
	}
	match := layoutName.FindStringSubmatch(key)
	if match == nil {
		return Format{}, fmt.Errorf("%.40q is not a format. Use one of %s, "+
			"or a layout such as e3m2 (3 exponent bits, 2 fraction bits).", name, strings.Join(names, ", "))
	}
	expBits, _ := strconv.Atoi(match[1])
	fracBits, _ := strconv.Atoi(match[2])
	if expBits < minExpBits || expBits > maxExpBits || fracBits < minFracBits || fracBits > maxFracBits {
		return Format{}, fmt.Errorf("%s is out of range. In eXmY, X is %d to %d exponent bits and Y is %d to %d fraction bits.",
			key, minExpBits, maxExpBits, minFracBits, maxFracBits)
	}
	return layout(expBits, fracBits), nil
}

// layout returns the IEEE-style format with these field widths.
func layout(expBits, fracBits int) Format {
	for _, f := range Formats {
		if f == (Format{Name: f.Name, Title: f.Title, ExpBits: expBits, FracBits: fracBits}) {
			return f
		}
	}
	return Format{Name: fmt.Sprintf("e%dm%d", expBits, fracBits), Title: "IEEE-style layout", ExpBits: expBits, FracBits: fracBits}
}

func (f Format) String() string { return f.Name }

// Width is the number of bits in a pattern.
func (f Format) Width() int {
	if f.Unsigned {
		return f.ExpBits + f.SignificandBits()
	}
	return 1 + f.ExpBits + f.SignificandBits()
}

// SignificandBits is the width of the field below the exponent.
func (f Format) SignificandBits() int {
	if f.IntegerBit {
		return f.FracBits + 1
	}
	return f.FracBits
}

// Precision is the number of significant bits in a normal value.
func (f Format) Precision() int { return f.FracBits + 1 }

// Bias is what the exponent field holds for 2^0.
func (f Format) Bias() int { return 1<<(f.ExpBits-1) - 1 }

// MinExp is the exponent of the smallest normal value.
func (f Format) MinExp() int { return 1 - f.Bias() }

// MaxExp is the exponent of the largest finite value.
func (f Format) MaxExp() int {
	if f.Specials == InfAndNaN {
		return f.Bias()
	}
	return f.Bias() + 1
}

// topField is the exponent field with every bit set.
func (f Format) topField() int { return 1<<f.ExpBits - 1 }
