package cli

import (
	"encoding/json"
	"net"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"ulpscope/internal/analysis"
	"ulpscope/internal/store"
	"ulpscope/internal/tool"
)

func run(t *testing.T, args ...string) (status int, stdout, stderr string) {
	var out, err strings.Builder
	status = Run(t.Context(), args, &out, &err)
	return status, out.String(), err.String()
}

// expect runs a command line whose words are parted by spaces, and looks for words in all that it prints.
func expect(t *testing.T, line string, want int, words ...string) {
	t.Helper()
	status, stdout, stderr := run(t, strings.Fields(line)...)
	for _, word := range words {
		if !strings.Contains(stdout+stderr, word) {
			t.Errorf("%s: %q is missing from %.600s%s", line, word, stdout, stderr)
		}
	}
	if status != want {
		t.Errorf("%s: exit %d, want %d: %s", line, status, want, stderr)
	}
}

func TestFlagsLinksAndTheToolAgree(t *testing.T) {
	for _, each := range analysis.Tools {
		result, err := each.Compute(t.Context(), "", tool.Env{})
		if err != nil {
			t.Fatal(err)
		}
		want, _ := json.Marshal(result)
		line := []string{each.Name, "--output", "json"}
		for name, text := range result.Params {
			line = append(line, each.Param(name).Flag(), text)
		}
		_, byFlags, _ := run(t, line...)
		_, byLink, _ := run(t, "run", "https://team.example"+result.Link, "--output=json")
		if byFlags != string(want)+"\n" || byLink != byFlags {
			t.Errorf("%s: the doors differ", each.Name)
		}
		expect(t, each.Name+" --help", 0, each.Params[0].Flag(), "--require")
	}
}

func TestBudgets(t *testing.T) {
	const turn = "quantize --min -30 --max 30 --resolution 0.48 "
	expect(t, turn+"--require max_error<=0.25 --require bits=7 --require bits>6 --require max_error=0.2400035858154297", 0)
	expect(t, turn+"--require max_error<=0.12 --require bits<7", 1, "max_error is 0.2400035858154297", "max_error<=0.12", "bits is 7", "/quantize?codec=range")
	expect(t, turn+"--strict", 1, "zero-lost")
	expect(t, "run /quantize?min=-30&max=30&resolution=0.48 --steps 254 --strict --require max_error<0.12", 0, "8 bits")
	expect(t, "quantize --codec float --format f16 --min 1 --max 1e5 --require max_error<=1e300", 1, "inf")
	expect(t, "distance --at 30000 --unit cm --require ulp<=0.02mm", 0)
	expect(t, "distance --at 300000 --unit cm --require ulp<=0.02mm", 1)
	expect(t, "distance --format f128 --at 1e-4000 --tolerance 1e-4010 --require ulp>0 --require safe_distance<1e-3900", 0)
	expect(t, "quantize --min 0 --max 1 --bits 10 --require max_error<1mm", 0)
	expect(t, "time --elapsed 3d --require ulp<1ms", 1)
	expect(t, "distance --format f128 --at 1e4000 --require ulp>1e3000 --require ulp<1e4000", 0)
	for _, operator := range []string{"<", "<=", "=", ">=", ">"} {
		expect(t, "calc --expr 0/0 --require exact"+operator+"1", 1)
	}
	for _, bad := range []string{"nothing<1", "source_c<1", "decoded<1", "bits<nan", "bits<x", "bits", "bits!=3"} {
		expect(t, turn+"--require "+bad, 2, "require")
	}
	expect(t, "distance --require stored<1", 2, "ulp")
}

func TestBadCommandLines(t *testing.T) {
	expect(t, "quantize --colour red", 2, "no flag --colour")
	expect(t, "quantize --max", 2, "--max")
	expect(t, "quantize --max 12abc", 2, "--max", "12abc")
	expect(t, "quantize --bits 8 --resolution 1", 2, "exclude")
	expect(t, "distance --at 1 2 3", 2, "quotes")
	expect(t, "quantize --output pdf", 2, "markdown")
	expect(t, "quantise", 2, "--help")
	expect(t, "run /nothing", 2, "quantize")
	expect(t, "--public-url team.example", 2, "https://")
	expect(t, "--version", 0, "ulpscope 1.")
	expect(t, "--help", 0, "quantize", "reports")
	expect(t, "quantize --fused --bits 3", 0, "fused=true")
	expect(t, "quantize --fused false --bits 3", 0, "fused=false")
}

func TestPortInUseIsExplained(t *testing.T) {
	taken, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer taken.Close()
	t.Setenv("ULPSCOPE_ADDR", taken.Addr().String())
	expect(t, "serve --data "+t.TempDir(), 2, "already in use", "--addr")
}

func TestEveryServerFlagHasAVariable(t *testing.T) {
	_, help, _ := run(t, "serve", "--help")
	for line := range strings.Lines(help) {
		if name, isFlag := strings.CutPrefix(line, "  --"); isFlag && !strings.Contains(help, variableFor(strings.Fields(name)[0])) {
			t.Errorf("no variable for %s", line)
		}
	}
}

func TestFilesComeFromFlagsAndAreNeverOverwritten(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := os.WriteFile("turns.csv", []byte("turn\n1\n99\n"), 0o644); err != nil {
		t.Fatal(err)
	}
	expect(t, "quantize --min 0 --max 2 --samples turns.csv --require sample_clamped=1", 0)
	expect(t, "run /quantize?samples=turns.csv --data data", 2, "--samples", "not in the data folder")
	expect(t, "run /quantize?samples=gone --samples turns.csv --require sample_count=2", 0)
	expect(t, "quantize --samples missing.csv", 2, "missing.csv")
	expect(t, "quantize --samples turns.csv --out ./turns.csv", 2, "never overwritten")
	expect(t, "quantize --samples turns.csv --out result.html", 0)
	input, _ := os.ReadFile("turns.csv")
	page, _ := os.ReadFile("result.html")
	if left, _ := filepath.Glob(".*part"); string(input) != "turn\n1\n99\n" || !strings.Contains(string(page), "<svg") || left != nil {
		t.Errorf("the input is now %q; left behind %v", input, left)
	}
}

func TestReportsCommand(t *testing.T) {
	t.Chdir(t.TempDir())
	saved := &store.Report{Title: "Turn\x1b[2J rate", Sections: []store.Section{{Result: []byte(`{"link":"/quantize","values":{"bits":7}}`)}}}
	if err := store.New("here").Save(saved); err != nil {
		t.Fatal(err)
	}
	expect(t, "reports --data here", 0, saved.ID, "Turn\ufffd[2J rate", "1 result")
	expect(t, "reports export --data here --out all.zip", 0)
	expect(t, "reports delete https://team.example/r/"+saved.ID+" --data here", 0)
	expect(t, "reports show "+saved.ID+" --data here", 2, "no report")
	expect(t, "reports --data there import all.zip", 0, "/r/"+saved.ID)
	expect(t, "reports show "+saved.ID+" --data there --output json", 0, `"bits":7`)
	expect(t, "reports recheck "+saved.ID+" --data there", 0, "every value")
	expect(t, "reports import missing.zip", 2, "missing.zip")
	expect(t, "reports shred", 2, "Usage")
}

func TestBudgetsOnACell(t *testing.T) {
	const packet = "run /packet?fields=x+range+min%3D0+max%3D1+bits%3D10%0Aon+bool "
	expect(t, packet+"--require fields.x.bits=10 --require fields.on.bits=1", 0)
	expect(t, packet+"--require fields.x.bits<10", 1, "fields.x.bits is 10")
	expect(t, packet+"--require nothing.x.bits<1", 2, "no table", "fields")
	expect(t, packet+"--require fields.y.bits<1", 2, "no row", "on")
	expect(t, packet+"--require fields.x.nothing<1", 2, "no column", "bits")
}

func TestSourceFiles(t *testing.T) {
	t.Chdir(t.TempDir())
	const turn = "quantize --min -30 --max 30 --bits 8 --name turn "
	_, c, _ := run(t, strings.Fields(turn+"--output c")...)
	expect(t, turn+"--out turn.c", 0)
	if written, _ := os.ReadFile("turn.c"); string(written) != c || !strings.Contains(c, "int64_t turn_encode(float") || strings.Contains(c, "Link:") {
		t.Errorf("turn.c holds %.300s", written)
	}
	expect(t, turn+"--out turn.c --output rust", 2, "source code", "rust")
	expect(t, turn+"--out turn.c --output json", 2, "source code")
	expect(t, turn+"--out turn.txt --output c", 0)
	expect(t, turn+"--out turn.txt --output json", 0)
	expect(t, "float --output c", 2, "no generated code")
}

func TestLongTextComesFromAFile(t *testing.T) {
	t.Chdir(t.TempDir())
	asNotepadSavesIt := "\ufeffon bool\r\nslot enum values=8\r\n"
	if err := os.WriteFile("fields.txt", []byte(asNotepadSavesIt), 0o644); err != nil {
		t.Fatal(err)
	}
	expect(t, "packet --fields-file fields.txt --require payload_bits=4", 0)
	expect(t, "packet --fields-file missing.txt", 2, "missing.txt")
	expect(t, "packet --fields-file fields.txt --out fields.txt", 2, "never overwritten")
}

func TestWhatDoesNotApplySaysSo(t *testing.T) {
	expect(t, "quantize --codec fixed --resolution 1 --storage 16 --strict", 1, "param-ignored", "storage")
	expect(t, "run /quantize?min=0&max=1&resolution=0.1 --codec unorm --bits 8 --strict", 0)
}

func TestLinksPointAtTheSite(t *testing.T) {
	const flags = " --public-url https://server.example --site-url https://team.example/tools/floats/"
	expect(t, "float --output markdown"+flags, 0, "(https://team.example/tools/floats/float?")
	expect(t, "float"+flags, 0, "Link: https://team.example/tools/floats/float?")
	expect(t, "float --site-url team.example", 2, "https://")
}

func FuzzBudget(f *testing.F) {
	for _, seed := range []string{"bits<=7", "max_error < 1mm", "fields.a.b.bits>=1", "fields...x=1", "a.b<1", "bits==nan", "<"} {
		f.Add(seed)
	}
	args, _ := analysis.Parse("packet", "")
	result, _ := args.Tool.Compute(f.Context(), "", tool.Env{})
	f.Fuzz(func(t *testing.T, text string) {
		parsed, err := parseBudget(text)
		if err != nil {
			return
		}
		if _, err := missed([]budget{parsed}, args, result); err != nil && tool.AsError(err).Param != "require" {
			t.Errorf("%q: %v", text, err)
		}
	})
}
