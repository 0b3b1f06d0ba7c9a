package source

import (
	"fmt"
	"strings"
)

// A numberType is the type of the number that a member is quantized to.
type numberType int

const (
	plainNumber numberType = iota // an int64 that a double can hold
	shortCode                     // a uint32
	wideNumber                    // a uint64
	numberTypes
)

// A dialect has the formats with which one language moves members to and from their lanes.
type dialect struct {
	margin, indent string // of a function's body, and of each block in it
	tableMargin    string
	loop           string // opens a block in which i counts up to a number
	member         string
	refuse         string // returns false unless a condition holds
	declare        string // sets n to a member's number
	wrap           string // of an angle's code, its offset and the steps in a turn
	store          string // sets a lane

	// These go by the type of the number. down and up are given a shift, and then 2 to that power.
	down, low [numberTypes]string // cut a lane out of n
	widen, up [numberTypes]string // put a lane back in its place
	join      string
	assign    string
	// fillsVectors says that a vector's decoder is passed the member, and returns nothing.
	fillsVectors bool
}

func alike(format string) [numberTypes]string { return [numberTypes]string{format, format, format} }

var dialects = map[string]dialect{
	"c": {
		margin: "    ", indent: "    ", tableMargin: "    ",
		loop:    "for (int i = 0; i < %d; i++) {",
		member:  "m->%s",
		refuse:  "if (!%s) return false;",
		declare: "uint64_t n = (uint64_t)%s;",
		wrap:    "${name}_wrap(%s + %d, %d)",
		store:   "lanes[%s] = %s;",
		down:    alike("(n >> %[1]d)"),
		low:     alike("(int32_t)(%s & %d)"),
		widen:   [...]string{"(int64_t)%s", "(uint32_t)%s", "(uint64_t)%s"},
		up:      alike("%[1]s << %[2]d"),
		join:    " | ", assign: "%s = %s;", fillsVectors: true,
	},
	"csharp": {
		margin: "        ", indent: "    ", tableMargin: "            ",
		loop:    "for (int i = 0; i < %d; i++) {",
		member:  "m.%s",
		refuse:  "if (!%s) return false;",
		declare: "var n = %s;",
		wrap:    "${Type}Coder.Wrap(%s + %d, %d)",
		store:   "lanes[%s] = %s;",
		down:    alike("(n >> %[1]d)"),
		low:     alike("(int)(%s & %d)"),
		widen:   [...]string{"(long)%s", "(uint)%s", "(ulong)%s"},
		up:      alike("(%[1]s << %[2]d)"),
		join:    " + ", assign: "%s = %s;", fillsVectors: true,
	},
	"go": {
		margin: "\t", indent: "\t", tableMargin: "\t",
		loop:    "for i := 0; i < %d; i++ {",
		member:  "m.%s",
		refuse:  "if !%s {\nreturn false\n}",
		declare: "n := %s",
		wrap:    "${name}_wrap(%s+(%d), %d)",
		store:   "lanes[%s] = %s",
		down:    alike("n >> %[1]d"),
		low:     alike("int32(%s & %d)"),
		widen:   [...]string{"int64(%s)", "uint32(%s)", "uint64(%s)"},
		up:      alike("%[1]s << %[2]d"),
		join:    " | ", assign: "%s = %s",
	},
	"rust": {
		margin: "    ", indent: "    ", tableMargin: "    ",
		loop:    "for i in 0..%d {",
		member:  "m.%s",
		refuse:  "if !%s { return false; }",
		declare: "let n = %s;",
		wrap:    "wrap(%s + %d, %d)",
		store:   "lanes[%s] = %s;",
		down:    alike("(n >> %[1]d)"),
		low:     alike("(%s & %d) as i32"),
		widen:   [...]string{"%s as i64", "%s as u32", "%s as u64"},
		up:      alike("((%[1]s) << %[2]d)"),
		join:    " | ", assign: "%s = %s;",
	},
	// Its shifts cut a number to 32 bits, so it divides and multiplies.
	"typescript": {
		margin: "  ", indent: "  ", tableMargin: "  ",
		loop:    "for (let i = 0; i < %d; i++) {",
		member:  "m.%s",
		refuse:  "if (!%s) return false;",
		declare: "const n = %s;",
		wrap:    "wrap((%[1]s %% %[3]d) + %[2]d, %[3]d)",
		store:   "lanes[%s] = %s;",
		down:    [...]string{"(n / %[2]d)", "(n / %[2]d)", "(n >> %[1]dn)"},
		low:     [...]string{"%s & %d", "%s & %d", "Number(%s & %dn)"},
		widen:   [...]string{"%s", "%s", "BigInt(%s)"},
		up:      [...]string{"%[1]s * %[3]d", "%[1]s * %[3]d", "%[1]s * %[3]dn"},
		join:    " + ", assign: "%s = %s;", fillsVectors: true,
	},
}

// body prints each field's steps as the lines of a function.
func (d dialect) body(fields []field, steps func(field) []string) string {
	var lines []string
	for _, f := range fields {
		own := steps(f)
		switch {
		case f.count > 1:
			own = d.block(fmt.Sprintf(d.loop, f.count), own)
		case len(own) > 1:
			own = d.block("{", own)
		}
		lines = append(lines, own...)
	}
	return d.margin + strings.Join(lines, "\n"+d.margin)
}

func (d dialect) block(opening string, steps []string) []string {
	lines := []string{opening}
	for _, step := range steps {
		lines = append(lines, d.indent+step)
	}
	return append(lines, "}")
}

// packing gives the steps from a member to its lanes.
func (d dialect) packing(f field) (steps []string) {
	member := fmt.Sprintf(d.member, f.member)
	if f.fits != "" {
		steps = append(steps, fmt.Sprintf(d.refuse, call(f.fits, member)))
	}
	number := call(f.pack, member)
	if f.turn != 0 {
		number = fmt.Sprintf(d.wrap, number, f.offset, f.turn)
	}
	steps = append(steps, fmt.Sprintf(d.declare, number))
	for _, p := range f.parts {
		shifted := "n"
		if p.shift > 0 {
			shifted = fmt.Sprintf(d.down[f.number], p.shift, uint64(1)<<p.shift)
		}
		steps = append(steps, fmt.Sprintf(d.store, p.lane, fmt.Sprintf(d.low[f.number], shifted, p.mask)))
	}
	return steps
}

// unpacking gives the step from lanes to their member.
func (d dialect) unpacking(f field) []string {
	terms := make([]string, len(f.parts))
	for i, p := range f.parts {
		terms[i] = fmt.Sprintf(d.widen[f.number], "lanes["+p.lane+"]")
		if p.shift > 0 {
			terms[i] = fmt.Sprintf(d.up[f.number], terms[i], p.shift, uint64(1)<<p.shift)
		}
	}
	member, number := fmt.Sprintf(d.member, f.member), strings.Join(terms, d.join)
	if f.isVector && d.fillsVectors {
		return []string{call(f.unpack, number, member) + ";"}
	}
	return []string{fmt.Sprintf(d.assign, member, call(f.unpack, number))}
}

func call(function string, arguments ...string) string {
	return function + "(" + strings.Join(arguments, ", ") + ")"
}
