package table

import (
	"bytes"
	"compress/gzip"
	"context"
	"encoding/csv"
	"errors"
	"fmt"
	"math"
	"math/big"
	"math/rand/v2"
	"runtime/debug"
	"slices"
	"strconv"
	"strings"
	"testing"
	"testing/fstest"

	"pgregory.net/rapid"

	_ "ulpscope/internal/testkit/seeded"
)

func readText(text string, options Options) (*Table, error) {
	return Read(context.Background(), fstest.MapFS{"f": {Data: []byte(text)}}, "f", options)
}

// describe writes a table as "label[unit]=cell,cell label=cell | 2 comment".
func describe(t *Table) string {
	var parts []string
	for _, c := range t.Columns {
		cells := make([]string, t.Rows)
		for row := range cells {
			cells[row] = c.Text(row)
		}
		label := c.Label
		if c.Unit != "" {
			label += "[" + c.Unit + "]"
		}
		if c.Ambiguous != nil {
			label += "?"
		}
		parts = append(parts, label+"="+strings.Join(cells, ","))
	}
	for _, skip := range t.Skipped {
		parts = append(parts, fmt.Sprint("| ", skip.Count, " ", skip.What))
	}
	return strings.Join(parts, " ")
}

// readings are files, and all that should be read from them.
var readings = [][2]string{
	{"tick,entity,alive\n0,Ann,true\n0,Max,false\n1,Ann,\n", "tick=0,0,1 entity=Ann,Max,Ann alive=1,0,"},
	{"id,x\n76561198000000001,1\n76561198000000002,2\n", "id=76561198000000001,76561198000000002 x=1,2"},
	{"Run 7\n# by hand\nt,v\ns,m/s\n0,1.5\nt,v\n1,NA\nTotal,1.5\n", "t[s]=0,1 v[m/s]=1.5, | 1 title row | 1 comment | 1 repeated header | 1 summary row"},
	{"n,turn\n0,1\nn,hp,turn\n1,9,2\n", "n=0,1 turn=1,2 hp=,9 | 1 further header"},
	{"who,x\nMax,1\nAnn,2\nMax,3\n", "who=Max,Ann,Max x=1,2,3"},
	{"x,y\n1,2\n2,3\n3,4\n,5\n", "x=1,2,3, y=2,3,4,5"},
	{"n,pos (cm),dt\n0,,16 ms\n1,\"(1.5, 2, 3)\",17ms\n", "n=0,1 pos.x[cm]=,1.5 pos.y[cm]=,2 pos.z[cm]=,3 dt[ms]=16,17"},
	{"time,x\n12:00:00.5,1\n2024-03-01,2\n", "time=12:00:00.5,2024-03-01 x=1,2"},
	{",0,1\n7,1.5,2\n8,2.5,3\n", "#1=7,8 0=1.5,2.5 1=2,3"},
	{"0,1,2\n1,2,3\n2,3,4\n", "1=0,1,2 2=1,2,3 3=2,3,4"},
	{"0,1\n0.5,2.5\n1.5,3.5\n", "0=0.5,1.5 1=2.5,3.5"},
	{"x;n\n1.234;1\n12,5;2\n", "x?=1.234,12.5 n=1,2"},
	{"x;n\n30,000;1\n999.5;2\n", "x?=30,999.5 n=1,2"},
	{"x;n\n25.000;1\n1.234,5;2\n", "x=25000,1234.5 n=1,2"},
	{"x;n\n1,250;1\n2,500;2\n", "x=1.25,2.5 n=1,2"},
	{"x\tn\n1,250\t1\n7\t2\n", "x?=1250,7 n=1,2"},
	{"x\n30 000\n1 250.5\n999\n", "x=30000,1250.5,999"},
	{"frame hp\n100 400\n101 399\n102 398\n", "frame=100,101,102 hp=400,399,398"},
	{"100 400\n101 399\n102 398\n", "1=100,101,102 2=400,399,398"},
	{"[1 2 3]\n[4 5 6]\n", "x=1,4 y=2,5 z=3,6"},
	{"[1, 2]\n[4, 5]\n", "x=1,4 y=2,5"},
	{"[np.float64(1.5), np.float64(2.5)]", "1=1.5,2.5"},
	{"[1,5; 2,5]", "1=1.5,2.5"},
	{"[1 2; 3 4]", "1=1,3 2=2,4"},
	{"{\"t\":0,\"who\":\"a\"}\n{\"t\":1,\"p\":{\"x\":2}}\n", "t=0,1 who=a, p.x=,2"},
	{"tick=0 who=Ann pos=(1, 2)\nhello\ntick=1 who=Bo pos=(3, 4)\n", "tick=0,1 who=Ann,Bo pos.x=1,3 pos.y=2,4 | 1 other line"},
	{"pos: 1.5,2.5,3 x=1 x=2\npos: 1,2,-3 x=3 x=4\n", "pos.x=1.5,1 pos.y=2.5,2 pos.z=3,-3 4=1,3 5=2,4"},
	{"error: 0.25\nerror: 0.5\n", "error=0.25,0.5"},
	{"\x1b[32mINFO\x1b[0m speed=1.5\n\x1b[33mWARN\x1b[0m speed=2\n", "speed=1.5,2"},
	{"speed 1.5\nturn 7\nspeed 2.5\nturn 8\n", "speed=1.5,,2.5, turn=,7,,8"},
	{"Speed (m/s): 1.5\nSpeed (m/s): 2\n", "Speed (m/s)[m/s]=1.5,2"},
	{"LogTemp: Rot: P=1 Y=2 R=3\nLogTemp: Rot: P=4 Y=5 R=6\n", "Rot.P=1,4 Rot.Y=2,5 Rot.R=3,6"},
	{"LogTemp: n,turn\nLogTemp: 1,2.5\nLogTemp: 2,-3\n", "x=1,2 y=2.5,-3 | 1 other line"},
	{"12:00:01 {\"turn\": 1.5, \"hp\": 9}\n12:00:02 {\"turn\": 2, \"hp\": 8}\n", "turn=1.5,2 hp=9,8"},
	{"Frame 100: 1.5\nFrame 101: 2.5\n", "1=Frame,Frame 2=100:,101: 3=1.5,2.5"},
	{"Godot Engine v4.2.1.stable.official - https://godotengine.org\nOpenGL API 3.3.0 - Compatibility\n\n(1, 2)\n(3, 4)\n",
		"x=1,3 y=2,4 | 2 title row"},
	{"Player 1 speed: 1.5\nPlayer 2 speed: 2\n", "Player=1,2 speed=1.5,2"},
	{"turn,n\n1.5,1\n2.5,2\n4,Total\n", "turn=1.5,2.5 n=1,2 | 1 summary row"},
	{"% t turn\n1 1.5\n2 2.5\n", "t=1,2 turn=1.5,2.5"},
	{"who,2D,3D\nAnn,1,2\nBo,3,4\n", "who=Ann,Bo 2D=1,3 3D=2,4"},
	{"0    1.5\n1    2.5\nName: turn, dtype: float64\n", "1=0,1 2=1.5,2.5 | 1 note"},
	{"PackedFloat32Array(1.5, 2.5, 3)\n", "1=1.5,2.5,3"},
	{"Godot Engine v4.2.1\n\n[1.5, 2.5,\n 3.5]\nDone.\n", "1=1.5,2.5,3.5 | 1 title row"},
	{"pos\n(1, 2)\n(3, 4)\n", "pos.x=1,3 pos.y=2,4"},
	{"dist=1,234.5\ndist=7.5\n", "dist=1234.5,7.5"},
}

func TestReadings(t *testing.T) {
	for _, c := range readings {
		if got, err := readText(c[0], Options{}); err != nil {
			t.Errorf("%q: %v", c[0], err)
		} else if describe(got) != c[1] {
			t.Errorf("%q, as %s:\n got %s\nwant %s", c[0], got.Form, describe(got), c[1])
		}
	}
}

func TestTheOtherReadingCanBeChosen(t *testing.T) {
	for text, want := range map[string]float64{
		"x;n\n1.234;1\n12,5;2\n": 1234, "x;n\n30,000;1\n999.5;2\n": 30_000, "x\tn\n1,250\t1\n7\t2\n": 1.25,
	} {
		first, _ := readText(text, Options{})
		second, _ := readText(text, Options{Decimal: first.Columns[0].Other})
		if c := second.Columns[0]; c.Values[0] != want || c.Ambiguous != nil || c.Values[1] != first.Columns[0].Values[1] {
			t.Errorf("%q: %s", text, describe(second))
		}
	}
}

func TestRowsKnowTheirLines(t *testing.T) {
	got, _ := readText("title\n\nn,x\n1,2\n2,3\n\n# gap\n3,oops\n", Options{})
	lines := []int{got.Line(0), got.Line(1), got.Line(2)}
	if err := got.Check(got.Columns[1]); !slices.Equal(lines, []int{4, 5, 8}) || !strings.HasPrefix(err.Error(), "Row 8, column “x”: “oops”") {
		t.Errorf("lines %v, %v", lines, err)
	}
}

func TestLongNamesStayDistinct(t *testing.T) {
	stem := strings.Repeat("session.players.local.", 3)
	if a, b := Quote(stem+"aim.yaw"), Quote(stem+"aim.pitch"); a == b || !strings.HasSuffix(a, "aim.yaw”") {
		t.Errorf("%s and %s", a, b)
	}
}

func TestSeveralFilesAreNamed(t *testing.T) {
	for want, files := range map[string]fstest.MapFS{
		"(“a.csv”, “b.csv”)": {"a.csv": {}, "b.csv": {}},
		"Save the sheet":     {"[Content_Types].xml": {}, "xl/workbook.xml": {}},
	} {
		if _, err := Read(t.Context(), files, "", Options{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("want %q, got %v", want, err)
		}
	}
}

func TestNumbersAreRoundedOnce(t *testing.T) {
	check := func(cell string, fail func(string, ...any)) {
		exact, _ := new(big.Rat).SetString(strings.NewReplacer(",", ".", "−", "-", "f", "").Replace(cell))
		double, _ := exact.Float64()
		single, _ := exact.Float32()
		if r, _ := readCell([]byte(cell)); r.kind != numberCell || r.value != double || r.single != single {
			fail("%s: got %+v, want %v and %v", cell, r, double, single)
		}
	}
	for _, nearTie := range []string{"16777217", "16777217.0000001", "1.0000000596046448", "7.038531e-26", "7.0064923216240854e-46"} {
		check(nearTie, t.Errorf)
	}
	rapid.Check(t, func(t *rapid.T) {
		check(rapid.StringMatching(`[-+−]?[0-9]{1,12}([.,][0-9]{1,12})?([eE][-+]?[0-9]{1,2})?f?`).Draw(t, "cell"), t.Fatalf)
	})
}

func TestTablesThatAnotherWriterSaves(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var out bytes.Buffer
		writer := csv.NewWriter(&out)
		writer.Comma = rapid.SampledFrom([]rune{',', ';', '\t', '|'}).Draw(t, "separator")
		writer.UseCRLF = rapid.Bool().Draw(t, "CRLF")
		format := rapid.SampledFrom([]byte("geE")).Draw(t, "format")
		values := rapid.SliceOfN(rapid.Float64(), 3, 20).Draw(t, "values")
		records := [][]string{{"n", "note", "x"}}
		for i, x := range values {
			note := rapid.StringMatching(`[a-cé ,;"(\[\n]{0,8}`).Draw(t, "note")
			records = append(records, []string{strconv.Itoa(i), note, strconv.FormatFloat(x, format, -1, 64)})
		}
		if err := writer.WriteAll(records); err != nil {
			t.Fatal(err)
		}
		got, err := readText(out.String(), Options{})
		if err != nil || len(got.Named("x")) != 1 || !slices.Equal(got.Named("x")[0].Values, values) {
			t.Fatalf("%q: %+v, %v", &out, got, err)
		}
	})
}

// recording is a dozen columns of game state.
func recording(rows int) []byte {
	text := []byte("tick,entity,pos_x,pos_y,pos_z,vel_x,vel_y,vel_z,yaw,pitch,health,on_ground\n")
	for i := range rows {
		text = fmt.Appendf(text, "%d,%d", i/16, i%16)
		for k := range 8 {
			text = strconv.AppendFloat(append(text, ','), float64((i*7919+k*104_729)%600_000-300_000)/10_000, 'f', -1, 64)
		}
		text = fmt.Appendf(text, ",%d,%d\n", i%100, i%2)
	}
	return text
}

func TestLongFilesInGzip(t *testing.T) {
	const rows = 40_000
	var packed bytes.Buffer
	writer, _ := gzip.NewWriterLevel(&packed, gzip.BestSpeed)
	if _, err := writer.Write(recording(rows)); err != nil || writer.Close() != nil {
		t.Fatal(err)
	}
	var shares []float64
	got, err := readText(packed.String(), Options{
		Keep:     func(c *Column) bool { return c.Name == "health" },
		Progress: func(share float64) { shares = append(shares, share) },
	})
	if err != nil {
		t.Fatal(err)
	}
	health := got.Named("health")[0].Values
	if len(health) != rows || health[rows-1] != 99 || got.Columns[0].Values != nil || len(got.Numeric()) != 12 {
		t.Errorf("%d rows of health, and %d columns of numbers", len(health), len(got.Numeric()))
	}
	if len(shares) < 5 || !slices.IsSorted(shares) || shares[len(shares)-1] < 0.9 {
		t.Errorf("progress went %v", shares)
	}
	if start, err := readText(packed.String(), Options{FirstCells: 1}); err != nil || !start.Partial || start.Rows >= rows {
		t.Errorf("a first look gave %v", err)
	}
	if _, err := readText(packed.String()[:packed.Len()-9], Options{}); !errors.Is(err, errBrokenGzip) {
		t.Errorf("a cut file gave %v", err)
	}
}

func TestUnpackingStopsAtTheLimit(t *testing.T) {
	var packed bytes.Buffer
	writer := gzip.NewWriter(&packed)
	if _, err := writer.Write([]byte("1\n2\n")); err != nil || writer.Close() != nil {
		t.Fatal(err)
	}
	reader, _ := gzip.NewReader(&packed)
	nearlyFull := unpacker{packed: reader, total: maxUnpacked - 3}
	if _, err := nearlyFull.Read(make([]byte, 8)); err == nil || !strings.Contains(err.Error(), "1 GiB") {
		t.Errorf("got %v", err)
	}
}

func FuzzRead(f *testing.F) {
	for _, c := range readings {
		f.Add(c[0])
	}
	f.Add(`{"a": 0, "e": [{"b": 1, "y": [2, 3]}, null], "f": [{"y": 4}]} {"e": [], "a": 1}`)
	f.Add(`{"r": [{"a": "12:00:01.5", "players": {"A.B": {"y": 1}, "7": {"y": 2}}}]}`)
	f.Add("a,b,y\n2025-01-02T03:04:05Z,Total,1\n2025-01-02 03:04:06,1e3,2\n9,Total,3")
	f.Fuzz(func(t *testing.T, text string) { checkAnyText(t, text) })
}

// Pieces that mean something to some form reach further than random bytes do.
func TestAnyJumbleIsReadOrRefused(t *testing.T) {
	pieces := append(strings.Fields(`1 -2.5 1,250 0 1e400 5ms x y X= Y= x: = : , , ; | ( ) [ ] { } < > " ' # // Total Max NA nan true
		LogTemp: [1] ... (1,2) {"a": "b": 2023 --- sep= $ é`), " ", " ", "\n", "\n", "\n", "\r", "\t", "# ", "\ufeff")
	random := rand.New(rand.NewPCG(5, 6))
	for range map[bool]int{true: 500, false: 3000}[testing.Short()] {
		var text strings.Builder
		for range random.IntN(24) {
			text.WriteString(pieces[random.IntN(len(pieces))])
		}
		checkAnyText(t, text.String())
	}
}

func checkAnyText(t *testing.T, text string) {
	checkAnyRead(t, text, Options{})
	checkAnyRead(t, text, Options{Labels: []string{"b", "x", "2"}, Clocks: []string{"a", "1"}})
}

func checkAnyRead(t *testing.T, text string, options Options) {
	defer func() {
		if problem := recover(); problem != nil {
			t.Fatalf("%q: %v\n%s", text, problem, debug.Stack())
		}
	}()
	got, err := readText(text, options)
	if _, refused := errors.AsType[*Error](err); refused {
		return
	}
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range got.Columns {
		isAligned := len(c.Values) == got.Rows && (c.Codes == nil || len(c.Codes) == got.Rows)
		if !isAligned || slices.ContainsFunc(c.Values, func(x float64) bool { return math.IsInf(x, 0) }) {
			t.Fatalf("%q: %d rows, and the column %+v", text, got.Rows, c)
		}
		if found := got.Find(c.Label); len(found) != 1 || found[0] != c {
			t.Fatalf("%q: %q does not find its column", text, c.Label)
		}
	}
}

// BenchmarkDozenColumns reads a million rows, beside encoding/csv and strconv that keep nothing.
func BenchmarkDozenColumns(b *testing.B) {
	text := recording(1_000_000)
	b.Run("table", func(b *testing.B) {
		b.SetBytes(int64(len(text)))
		b.ReportAllocs()
		for b.Loop() {
			if _, err := Read(b.Context(), fstest.MapFS{"f": {Data: text}}, "f", Options{}); err != nil {
				b.Fatal(err)
			}
		}
	})
	b.Run("encoding-csv", func(b *testing.B) {
		b.SetBytes(int64(len(text)))
		for b.Loop() {
			reader := csv.NewReader(bytes.NewReader(text))
			reader.ReuseRecord = true
			for record, err := reader.Read(); err == nil; record, err = reader.Read() {
				for _, cell := range record {
					_, _ = strconv.ParseFloat(cell, 64) // the header fails
				}
			}
		}
	})
}
