package quantize

import (
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"ulpscope/internal/number"
	"ulpscope/internal/printer"
	"ulpscope/internal/program"
	"ulpscope/internal/quant"
	"ulpscope/internal/quant/codegen"
	"ulpscope/internal/quant/packet"
	"ulpscope/internal/report"
	"ulpscope/internal/tool"
)

// copyPrefix starts the name of each renamed copy.
const copyPrefix = "copy-of-"

// withCopies registers a renamed copy of every codec, and returns a quantize that offers them.
func withCopies(t *testing.T) (originals []*quant.Kind, offering *tool.Tool) {
	originals = quant.Kinds
	t.Cleanup(func() { quant.Kinds = originals })
	quant.Kinds = slices.Clone(originals)
	for _, kind := range originals {
		renamed := *kind
		renamed.Name = copyPrefix + kind.Name
		quant.Kinds = append(quant.Kinds, &renamed)
	}
	extended := *quantizeTool
	extended.Params = quantizeParams()
	return originals, &extended
}

// Between them these raise every warning, on whichever codecs take their parameters.
var awkwardSettings = []string{
	"value=-0.5&quantity=uv",
	"min=-30&max=30&value=-13.1&quantity=change",
	"min=-30&max=30&bits=7&value=90&samples=sample&vectors=true",
	"min=-30&max=30&resolution=0.2&storage=8&fused=true&value=29.6&format=e4m3fn&ties=even&scale=0.1",
	"min=42.99&max=43&bits=24&format=e3m28&digits=7",
	"min=0.999&max=1&bits=25&keep_bits=3&tolerance=1e-9&format=uf11&all_widths=true",
	"min=1&max=100000&format=f16&digits=0&bits=3&resolution=",
}

func TestARenamedCopyOfEachCodecBehavesAsItDoes(t *testing.T) {
	originals, offering := withCopies(t)
	// whole is all that a page says, with the copies' names taken back out.
	whole := func(name, settings string) (string, *report.Report) {
		args, _ := offering.Parse("codec=" + name + "&" + settings)
		if c, err := codecOf(args); err == nil && c.Work() > 1<<17 {
			return "too long to prove here", nil
		}
		r, err := offering.Compute(t.Context(), args.Query().String(), env)
		if err != nil {
			return strings.ReplaceAll(err.Error(), copyPrefix, ""), nil
		}
		public, _ := json.Marshal(r)
		document := r.Document(nil)
		document.Inputs = nil // which spell out a name that the label does not hold
		text := string(public) + everything(r) + document.Markdown(1, "")
		return strings.ReplaceAll(withoutAddresses(text), copyPrefix, ""), r
	}
	warned := map[string]bool{}
	for _, kind := range originals {
		for _, settings := range awkwardSettings {
			want, _ := whole(kind.Name, settings)
			got, r := whole(copyPrefix+kind.Name, settings)
			if got != want {
				t.Errorf("%s with %s: the copy says %s", kind.Name, settings, firstDifference(got, want))
			}
			for i := 0; r != nil && i < len(r.Warnings); i++ {
				warned[r.Warnings[i].Code] = true
			}
		}
	}
	for _, f := range everyFault {
		if !warned[f.code] {
			t.Errorf("no copy was tried with %s", f.code)
		}
	}
}

func TestARenamedCopyOfEachCodecFillsAPacketAsItDoes(t *testing.T) {
	originals, _ := withCopies(t)
	// sent is a field's bytes, which of the patterns of its low byte a reader accepts, and the message's code.
	sent := func(name string) string {
		schema, err := packet.Parse("field "+name+" min=-1 max=1 count=3 value=-0.5,0.3,7", &number.Reader{})
		if err != nil {
			t.Fatal(err)
		}
		var w packet.Writer
		text := fmt.Sprintf("%v %x ", schema.Write(&w, schema.Sample()), w.Data)
		for pattern := range uint64(256) {
			text += fmt.Sprint(schema.Fields[0].Wire.Possible(pattern))
		}
		message := codegen.MessageProgram(schema, func(*packet.Field) string { return "" }, program.Options{Name: "entity"})
		for _, language := range printer.Languages {
			text += language.Source(message)
		}
		return strings.ReplaceAll(text, copyPrefix, "")
	}
	for _, kind := range originals {
		if got, want := sent(copyPrefix+kind.Name), sent(kind.Name); got != want {
			t.Errorf("%s: the copy gives %s", kind.Name, firstDifference(got, want))
		}
	}
	if got := sent(copyPrefix + "snorm"); !strings.HasPrefix(got, "<nil> c0") {
		t.Errorf("−0.5 is −64, or c0, in a copy of snorm: got %.20s", got)
	}
}

// withoutAddresses drops the pointers that printing a table shows.
func withoutAddresses(text string) string { return addresses.ReplaceAllString(text, "") }

var addresses = regexp.MustCompile(`[ {]0x[0-9a-f]{6,}[ }]`)

func firstDifference(got, want string) string {
	i := 0
	for i < min(len(got), len(want)) && got[i] == want[i] {
		i++
	}
	around := func(text string) string { return text[max(i-80, 0):min(i+80, len(text))] }
	return fmt.Sprintf("%q in place of %q", around(got), around(want))
}
