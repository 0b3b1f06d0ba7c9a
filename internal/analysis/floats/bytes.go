package floats

import (
	"fmt"
	"math/big"
	"slices"
	"strings"

	"ulpscope/internal/ieee"
	"ulpscope/internal/number"
	"ulpscope/internal/report"
	"ulpscope/internal/show"
	"ulpscope/internal/tool"
)

const mostBytes = 256

// pastedBytes is the bytes of one value or several.
type pastedBytes struct {
	source string   // how the text was read
	chunks [][]byte // one for each value
	first  ieee.Value
}

func byteCount(f ieee.Format) int { return (f.Width() + 7) / 8 }

// bytesKind reads pastedBytes. Once the first value has been edited, the link spells them with the edit written in.
var bytesKind = tool.Kind{Name: "bytes", Control: tool.TextArea, Parse: func(text string, in *tool.Input) (any, error) {
	dump, err := number.ReadDump(text)
	if err != nil {
		return nil, err
	}
	f, order := tool.ChosenFormat(in.Args), in.Args.Text("byte_order")
	pasted := pastedBytes{source: dump.Source}
	if pasted.chunks, err = cutIntoValues(&dump, f, text); err != nil {
		return nil, err
	}
	asPasted, fits := fromBytes(f, pasted.chunks[0], order)
	if !fits {
		return nil, fmt.Errorf("In this order the bytes set more than the %d bits of %s. "+
			"Try the other byte order, or a wider format.", f.Width(), f)
	}
	pasted.first = asPasted
	if in.Args.Has("first") {
		pasted.first = tool.Get[ieee.Value](in.Args, "first")
	}
	if pasted.first = withFields(pasted.first, in.Args); pasted.first != asPasted {
		pasted.chunks[0] = toBytes(pasted.first, order)
		in.Spelling = fmt.Sprintf("% X", slices.Concat(pasted.chunks...))
	}
	in.Reader(number.Units{}).Notes = dump.Notes
	return pasted, nil
}}

// cutIntoValues returns each value's bytes. A stretch of memory may end part way through one, which it notes.
func cutIntoValues(dump *number.Dump, f ieee.Format, text string) ([][]byte, error) {
	size, count := byteCount(f), len(dump.Bytes)
	spare := count % size
	switch {
	case count > mostBytes:
		return nil, fmt.Errorf("That is %s bytes, and the limit is %d. Paste only those around the value.",
			show.Count(count), mostBytes)
	case f == ieee.X87 && (count == 12 || count == 16):
		return [][]byte{dump.Bytes[:size]}, nil // compilers pad a long double
	case count < size, spare != 0 && !dump.Addressed:
		refusal := tool.Invalid("bytes", "That is %s, and %s takes %d. Add or remove bytes, or choose another format.",
			show.Plural(count, "byte"), f, size)
		refusal.Fixes = formatsOfWidth(8*count, "bytes", text)
		return nil, refusal
	case spare != 0:
		dump.Notes = append(dump.Notes, number.Note{Code: "bytes-missing", Message: fmt.Sprintf(
			"The dump ends %s into a value of %s, so that last value was left out.", show.Plural(spare, "byte"), f)})
	}
	return slices.Collect(slices.Chunk(dump.Bytes[:count-spare], size)), nil
}

var byteOrders = []tool.Option{
	{
		Value: "little", Label: "Little-endian", Aliases: []string{"little-endian", "le"},
		Help: "Lowest byte first, as in memory on x86 and ARM.",
	},
	{
		Value: "big", Label: "Big-endian", Aliases: []string{"big-endian", "be", "network"},
		Help: "Highest byte first, as in network order.",
	},
}

// inOrder turns big-endian bytes into the given order, or back.
func inOrder(bytes []byte, order string) []byte {
	bytes = slices.Clone(bytes)
	if order == "little" {
		slices.Reverse(bytes)
	}
	return bytes
}

// fromBytes reads one value, and reports false if the bytes set bits that the format does not have.
func fromBytes(f ieee.Format, bytes []byte, order string) (ieee.Value, bool) {
	bits := new(big.Int).SetBytes(inOrder(bytes, order))
	return f.FromBits(bits), bits.BitLen() <= f.Width()
}

func toBytes(v ieee.Value, order string) []byte {
	return inOrder(v.Bits().FillBytes(make([]byte, byteCount(v.Format()))), order)
}

func bytesOf(v ieee.Value, order string) string { return fmt.Sprintf("% X", toBytes(v, order)) }

// byteOrders shows each pasted value read both ways.
func (s subject) byteOrders() report.Section {
	pasted, f := tool.Get[pastedBytes](s.args, "bytes"), s.value.Format()
	chosenOrder := s.args.Text("byte_order")
	table := &report.Table{ID: "byte_orders", Columns: []report.Column{{Key: "offset", Label: "offset"}, {Key: "bytes", Label: "bytes"}}}
	for _, order := range byteOrders {
		table.Columns = append(table.Columns, report.Column{Key: order.Value, Label: strings.ToLower(order.Label)})
	}
	for i, chunk := range pasted.chunks {
		text := fmt.Sprintf("% X", chunk)
		cells := []any{i * len(chunk), text}
		for _, order := range byteOrders {
			cell := report.Cell{Text: "too wide", Tone: report.Muted}
			if v, fits := fromBytes(f, chunk, order.Value); fits {
				cell = report.Cell{Data: v.Shortest(), Text: shortest(v), Link: s.args.With("bytes", text, "byte_order", order.Value)}
			}
			if i == 0 && order.Value == chosenOrder {
				cell.Tone, cell.Link = report.Good, ""
			}
			cells = append(cells, cell)
		}
		table.Add(cells...)
	}
	section := report.Section{
		ID: "bytes", Title: show.Plural(len(pasted.chunks), "value") + ", in both byte orders",
		Gesture: "click one to take it apart", Body: []report.Block{table},
	}
	if len(pasted.chunks) > 1 {
		width := 8 * len(pasted.chunks) * byteCount(f)
		section.Actions = formatsOfWidth(width, "bytes", s.args.Text("bytes"), "byte_order", chosenOrder)
	}
	return section
}
