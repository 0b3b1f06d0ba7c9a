package samples

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"math"
	"runtime"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"ulpscope/internal/table"
)

func read(file, column string) (*Recording, error) {
	return Read(context.Background(), fstest.MapFS{"f": {Data: []byte(file)}}, "f", Options{Column: column})
}

func TestEveryWayOfSavingGivesTheSameValues(t *testing.T) {
	want := []float32{11.251, 0, -5.109}
	for name, c := range map[string][2]string{
		"clean":                  {"frame,Turn,note\n0,11.251,\"flick, fast\"\n1,0.000,café\n2,-5.109,\n", "turn"},
		"names like numbers":     {"t,3d,5m,99%\n0,1,11.251,2\n1,1,0,2\n2,1,-5.109,2\n", "5m"},
		"a name like a truth":    {"t,true,guess\n0,11.251,1\n1,0,1\n2,-5.109,1\n", "true"},
		"by number":              {"frame,Turn\n0,11.251\n1,0\n2,-5.109", "2"},
		"Windows":                {"\xef\xbb\xbfTurn,frame\r\n11.251,0\r\n0,1\r\n-5.109,2\r\n", "turn"},
		"old Mac":                {"frame,Turn\r0,11.251\r1,0\r2,-5.109\r", "turn"},
		"German":                 {"sep=;\nframe;Drehung \xb0;note\n0;11,251;flick, fast\n1;0,000;caf\xe9\n2;-5,109;x\n", "drehung °"},
		"semicolons":             {"11,251;1,5\n0;2,5\n-5,109;3,5\n", "1"},
		"semicolons and points":  {"a;b\n11.251;1\n0;2\n-5.109;3\n", "a"},
		"tabs, decimal commas":   {"n\tTurn\n0\t11,251\n1\t0,000\n2\t-5,109\n", "turn"},
		"quoted decimal commas":  {"n,Turn\n0,\"11,251\"\n1,\"0,000\"\n2,\"-5,109\"\n", "turn"},
		"column, decimal commas": {"11,251\n0,000\n-5,109\n", ""},
		"named, decimal commas":  {"Turn\n11,251\n0,0\n-5,109\n", "turn"},
		"UTF-16":                 {"\xff\xfe" + strings.Join(strings.Split("a\tb\nx\t11.251\ny\t0\nz\t-5.109\n", ""), "\x00") + "\x00", ""},
		"padded":                 {"frame, TURN ,note\n0, 11.251 , \"a, b\"\n1, 0 ,x\n2, −5.109 ,y\n", " turn "},
		"titled":                 {"Mouse capture, build 412\n\nframe,Turn\n0,11.251\n,,\n  \n1,0\n2,-5.109\n,,\n", "turn"},
		"titled column":          {"Mouse capture, build 412\n\nTurn\n11.251\n0\n-5.109\n", ""},
		"details above":          {"Build,412,\nRate,60,\nframe,Turn,note\n0,11.251,\n1,0,\n2,-5.109,\n", "2"},
		"details above labels":   {"Build,412\nname,Turn\na,11.251\nb,0\nc,-5.109\n", "turn"},
		"units":                  {"time,Turn\ns,deg\n0,11.251\n1,0\n2,-5.109\n", "turn"},
		"dashes for units":       {"n,Turn\n-,-\n0,11.251\n1,0\n2,-5.109\n", "turn"},
		"units in brackets":      {"Turn\n[deg]\n11.251\n0\n-5.109\n", ""},
		"index column":           {",turn\n0,11.251\n1,0\n2,-5.109\n", "turn"},
		"appended logs":          {"n,turn\n0,11.251\nn,turn\n0,0\n1,-5.109\n", "turn"},
		"awkward notes":          {"note,turn\n\"two\nlines, \"\"x\"\"\",11.251\n5\" screen,0\na;b,-5.109\n", ""},
		"comments":               {"```csv\n# turns\n11.251\n// rest\n0\n-5.109\n```\n", ""},
		"spaces between":         {"frame  turn\n  0  11.251\n  1   0\n  2  -5.109\n", "turn"},
		"typed forms":            {"11.251f\n0x0p0\n-5109/1000\n", ""},
		"one row":                {"11.251, 0, -5.109\n", ""},
		"trailing commas":        {"11.251,\n0,\n-5.109,\n", ""},
		"list, stale column":     {"11.251\n0\n-5.109", "turn"},
		"JSON":                   {" [11.251, 0e0, -5.109]\n", ""},
		"JSON, loosely":          {"// turns\n[\"11.251\", 0,\n -5.109,]", ""},
		"JSON objects":           {`[{"t":0,"aim":{"turn":11.251}},{"aim":{"turn":0},"t":1},{"t":2,"aim":{"turn":-5.109},"s":"\"]"}]`, "Aim.Turn"},
		"JSON rows":              {`[[0,11.251],[1,0],[2,-5.109]]`, "2"},
		"JSON columns":           {`{"rate":60,"caf\u00e9":[11.251,0,-5.109]}`, "café"},
		"units in cells":         {"n,turn\n0,11.251°\n1,0\n2,-5.109 °\n", "turn"},
		"unit in the header":     {"n,Turn (deg)\n0,11.251\n1,0\n2,-5.109\n", "turn"},
		"units, spaced":          {"Time (s) Turn (deg)\n0 11.251\n1 0\n2 -5.109\n", "turn"},
		"vector before":          {"n,pos,turn\n0,(1.5, 2, 3),11.251\n1,(1, 2, 3),0\n2,(1, 2, 3),-5.109\n", "turn"},
		"vector cell":            {"n,pos\n0,\"(1, 11.251)\"\n1,\"(1, 0)\"\n2,\"(1, -5.109)\"\n", "pos.y"},
		"Unreal vector cell":     {"n,pos\n0,X=1 Y=11.251 Z=0\n1,X=1 Y=0 Z=0\n2,X=1 Y=-5.109 Z=0\n", "y"},
		"vector lines":           {"Vector3(1,2,11.251)\nVector3(1,2,0)\nVector3(1,2,-5.109)\n", "3"},
		"German vector lines":    {"(11,251, 2,0)\n(0,000, 2,0)\n(-5,109, 2,0)\n", "1"},
		"row labels":             {"\"turn\" \"hp\"\n\"1\" 11.251 4\n\"2\" 0 4\n\"3\" -5.109 4\n", "turn"},
		"row labels, commas":     {"turn,hp\na,11.251,4\nb,0,4\nc,-5.109,4\n", "turn"},
		"printed data frame":     {"     turn  hp\n0  11.251   4\n1   0.000   4\n2  -5.109   4\n\n[3 rows x 2 columns]\n", "turn"},
		"total":                  {"n,turn\n0,11.251\n1,0\n2,-5.109\nTotal,6.142\nAverage,2.047\n", "turn"},
		"total below names":      {"who,turn\nAnn,11.251\nMax,0\nBo,-5.109\nMean,2.047\n", ""},
		"total below a list":     {"11.251\n0\n-5.109\nTotal: 6.142\n", ""},
		"total without a label":  {"n,turn\n1,11.251\n2,0\n3,-5.109\n,6.142\n", "turn"},
		"closing note":           {"n,turn\n0,11.251\n1,0\n2,-5.109\nExported by build 412\n", "turn"},
		"pandas's names":         {",0,1\n0,11.251,4\n1,0,4\n2,-5.109,4\n", "0"},
		"years for names":        {"player,2023,2024\nAnn,1,11.251\nBo,2,0\nCy,3,-5.109\n", "2024"},
		"a digit starts a name":  {"player,2D_speed\nAnn,11.251\nBo,0\nCy,-5.109\n", ""},
		"spaces, decimal commas": {"100 11,251\n101 0,000\n102 -5,109\n", "2"},
		"header in a comment":    {"# a flight, indoors\n# n turn\n0 11.251\n1 0\n2 -5.109\n", "turn"},
		"header after a hash":    {"#turn,n\n11.251,0\n0,1\n-5.109,2\n", "turn"},
		"another header":         {"n,turn\n0,11.251\nn,hp,turn\n0,9,0\n1,9,-5.109\n", "turn"},
		"Markdown":               {"| n | turn |\n|---|---:|\n| 0 | 11.251 |\n| 1 | 0 |\n| 2 | -5.109 |\n", "turn"},
		"truths beside":          {"turn,firing\n11.251,true\n0,False\n-5.109,true\n", ""},
		"NumPy":                  {"[11.251  0.\n -5.109]\n", ""},
		"NumPy's repr":           {"array([11.251,  0.   ,\n       -5.109], dtype=float32)\n", ""},
		"NumPy, two dimensions":  {"[[ 0. 11.251]\n [ 1. 0. ]\n [ 2. -5.109]]", "2"},
		"PyTorch":                {"tensor([11.2510, 0.0000, -5.1090], device='cuda:0')", ""},
		"C":                      {"static const float turns[3] = {\n 11.251f, 0.0f, // rest\n -5.109f,\n};\n", ""},
		"R":                      {"[1] 11.251  0.000\n[3] -5.109\n", ""},
		"Godot's vectors":        {"[(1, 11.251), (2, 0), (3, -5.109)]", "2"},
		"Unity": {"Initialize engine version: 2022.3.1f1 (abc)\nTurn: 11.251\nUnityEngine.Debug:Log (object)\nPlayer:Update () (at Assets/Player.cs:42)\n\n" +
			"(Filename: Assets/Player.cs Line: 42)\n\nTurn: 0\nUnityEngine.Debug:Log(Object)\nTurn: -5.109\n", ""},
		"Unity, bare":        {"11.251\nUnityEngine.Debug:Log (object)\n\n0\nUnityEngine.Debug:Log (object)\n\n-5.109\nUnityEngine.Debug:Log (object)\n", ""},
		"Unity, German":      {"Turn: 11,251\nTurn: 0\nTurn: -5,1090\n", ""},
		"Unreal":             {"Log file open, 03/01/24 12:00:00\n[2024.03.01-12.00.00:100][  7]LogTemp: Warning: Turn: 11.251\n[2024.03.01-12.00.00:101][  8]LogTemp: Display: Turn: 0\nLogBlueprintUserMessages: [BP_Pawn_C_0] Turn: -5.109\n", ""},
		"Unreal vectors":     {"LogTemp: Loc: X=1 Y=11.251 Z=3 Vel: X=0 Y=1 Z=0\nLogTemp: Loc: X=1 Y=0 Z=3 Vel: X=0 Y=1 Z=0\nLogTemp: Loc: X=1 Y=-5.109 Z=3 Vel: X=0 Y=1 Z=0\n", "loc.y"},
		"Godot":              {"Godot Engine v4.2.1.stable.official.b09f793f5 - https://godotengine.org\nVulkan API 1.3.242 - Forward+ - Using Vulkan Device #0: NVIDIA\n \npos: (11.251, 2)\npos: (0, 2)\npos: (-5.109, 2)\n", "pos.x"},
		"logcat":             {"--------- beginning of main\n03-01 12:00:00.100  1234  1250 I Unity   : turn=11.251\nI/Unity   ( 1234): turn=0\n03-01 12:00:00.132 D/godot( 1234): turn=-5.109\n", ""},
		"logcat, bare":       {"03-01 12:00:00.100  1234  1250 I Unity   : 11.251\n03-01 12:00:00.116  1234  1250 I Unity   : 0\n03-01 12:00:00.132  1234  1250 I Unity   : -5.109\n", ""},
		"named values":       {"frame 1 turn=11.251, x=1.5\nframe 2 turn = 0, x=1.5\nframe 3 turn=-5.109, x=1.5\n", "turn"},
		"two series":         {"Player turn: 11.251\nEnemy turn: 7\nPlayer turn: 0\nEnemy turn: 7\nPlayer turn: -5.109.\n", "player turn"},
		"timed, in units":    {"2024-03-01 12:00:00,100 INFO dt: 11.251 ms\n2024-03-01 12:00:00,116 WARN dt: 0 ms\n[12:00:01] dt: -5.109 ms\n", ""},
		"JSON, last part":    {`[{"aim":{"turn":11.251},"t":1},{"aim":{"turn":0},"t":1},{"aim":{"turn":-5.109},"t":1}]`, "turn"},
		"JSON lines, arrays": {"{\"p\":[1,11.251]}\n{\"p\":[1,0]}\n{\"p\":[1,-5.109]}\n", "p.2"},
		"JSON from pandas":   {`{"n":{"0":5,"1":6,"2":7},"turn":{"0":11.251,"1":0,"2":-5.109}}`, "turn"},
		"Python's dicts":     {"{'turn': 11.251, 'pos': (1, 2)}\n{'turn': 0, 'pos': (1, 2)}\n{'turn': -5.109, 'pos': (1, 2)}\n", "turn"},
		"JSON lines":         {"{\"x\":11.251}\n{\"x\":0}\n{\"x\":-5.109}\n", ""},
	} {
		got, err := read(c[0], c[1])
		if err != nil || !slices.Equal(got.Values, want) || got.Column.Blanks != 0 || got.Doubt != "" {
			t.Errorf("%s: got %+v, %v", name, got, err)
		}
	}
}

func TestRefusalsNameTheCause(t *testing.T) {
	const noted = "frame,Turn,note\n0,1.5,a\n\n1,2.5,b\n"
	for _, c := range []struct{ file, column, says, choices string }{
		{noted + "2,12abc,c\n", "turn", "Row 5, column “Turn”: “12abc” is not a number", ""},
		{"frame,Turn\n0,oops\n1,2\n2,3\n", "turn", "Row 2, column “Turn”", ""},
		{"name,turn\nAnn,about 2\nBo,2\nCy,3\n", "turn", "Row 2, column “turn”", ""},
		{"[1.5 2.5\n 3.5]\n[4.5 5.5\n 6.5]\n", "", "More follows the array that ends at line 2", ""},
		{"12abc\n1\n2\n", "", "Row 1, column 1", ""},
		{"Turn\n#DIV/0!\n1\n2\n", "", "Row 2", ""},
		{"1\n2\nend\n3\n", "", "Row 3", ""},
		{"1\nnan\n", "", "“nan” is not a finite number", ""},
		{"1\n1e39\n", "", "not a finite float32", ""},
		{"frame,Turn\n0,11,251\n1,0,5\n", "turn", "decimal comma", ""},
		{noted + "2,3,\"open\n3,4,d\n", "turn", "Row 5 opens a quotation mark", ""},
		{"frame,Turn,note\n", "turn", "no numbers", ""},
		{"Mouse capture, build 412\n\nframe,Turn\n", "", "no numbers", ""},
		{"", "", "no numbers", ""},
		{"[]", "", "no numbers", ""},
		{"PK\x03\x04…", "", "Save the sheet as CSV", ""},
		{"[1, NaN]", "", "Row 2, column 1", ""},
		{"[1,\n2", "", "line 2: the file ends", ""},
		{`[{"a":1} {"a":2}]`, "", "comma", ""},
		{strings.Repeat(`{"a":`, 100), "", "64 deep", ""},
		{noted, "", "Set column to “frame” or “Turn”.", "frame Turn"},
		{noted, "pitch", "no column “pitch”", "frame Turn"},
		{noted, "note", "“note” does not hold numbers", "frame Turn"},
		{"name,team,turn\na,1,1.5\nb, the second,1,2.5\nc,1,3.5\n", "turn", "Row 3 has 4 cells, where the header has 3", ""},
		{"dt\n5ms\n6ms\n1s\n", "", "Row 4, column “dt”: “1s” is in s, where earlier cells are in ms", ""},
		{"[1. 2. ... 9.]", "", "values were left out", ""},
		{"turn=1\nturn=NaN\nturn=2\n", "", "Line 2, column “turn”", ""},
		{"\x93NUMPY\x01\x00v\x00{'descr': '<f4'}", "", "NumPy .npy file", ""},
		{"\x48\x00\x00\x00\x00\x00\x00\x00{\"w\":{}}", "", ".safetensors", ""},
		{"version https://git-lfs.github.com/spec/v1\noid sha256:4d\nsize 12345\n", "", "git lfs pull", ""},
		{"\x1f\x8b\x08\x00\x00\x00\x00\x00\x00\x03\x33", "", "gzip file is cut short", ""},
		{"\x00\x00\x80\x3f\x00\x01\x02\x40", "", "binary file", ""},
		{"frame,turn\n1,\n2,\n3,\n4,1.5\n5,\n6,\n", "", "Which column?", "frame turn"},
		{"frame,turn\n1,1.5°\n2,2.5°\n", "", "Which column?", "frame turn"},
		{"n,pos\n1,(1, 2)\n2,(3, 4)\n", "pos", "2 columns go by", "pos.x pos.y"},
		{"Player turn: 1\nEnemy turn: 7\nPlayer turn: 0\nEnemy turn: 7\n", "turn", "2 columns go by", "Player turn Enemy turn"},
		{"x,x\n1.5,2\n", "x", "2 columns go by", "1 2"},
		{"0,15\n1,25\n", "", "2 hold numbers", "1 2"},
		{`[{"x":1,"y":2}]`, "", "2 hold", "x y"},
	} {
		_, err := read(c.file, c.column)
		if err == nil || !strings.Contains(err.Error(), c.says) || choicesIn(err) != c.choices {
			t.Errorf("%q: got %v", c.file, err)
		}
	}
}

func choicesIn(err error) string {
	var labels []string
	if question, ok := errors.AsType[*Question](err); ok {
		for _, c := range question.Choices {
			labels = append(labels, c.Label)
		}
	}
	return strings.Join(labels, " ")
}

func TestBlanksAndSecondReadingsAreReported(t *testing.T) {
	got, err := read("n,x\n0,\"1,250\"\n1,\n2,7\n", "x")
	if err != nil || !slices.Equal(got.Values, []float32{1250, 7}) || got.Column.Blanks != 1 || !strings.HasPrefix(got.Doubt, "Row 2") {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestValuesAreRoundedOnce(t *testing.T) {
	// Through float64, the first lands on a tie and rounds down to 1.
	got, err := read("1.0000000596046448\n1.00000005960464477539062500000000001\n", "")
	if up := math.Nextafter32(1, 2); err != nil || !slices.Equal(got.Values, []float32{up, up}) {
		t.Errorf("got %+v, %v", got, err)
	}
}

// recordings holds rows values in each main form.
func recordings(rows int) map[string][]byte {
	turns, files := Mouse().Values, map[string][]byte{}
	for name, form := range map[string][3]string{
		"csv":     {"frame,turn,note\r\n", "%d,%v,\"a, b\"\r\n", ""},
		"german":  {"frame;turn\n", "%d;%v\n", ""},
		"column":  {"", "%[2]v\n", ""},
		"row":     {"", "%[2]v,", ""},
		"array":   {"[", "%[2]v,", "]"},
		"objects": {"[", `{"frame":%d,"turn":%v},`, "]"},
	} {
		file := []byte(form[0])
		for i := range rows {
			file = fmt.Appendf(file, form[1], i, turns[i%len(turns)])
		}
		if name == "german" {
			file = bytes.ReplaceAll(file, []byte("."), []byte(","))
		}
		files[name] = append(file, form[2]...)
	}
	return files
}

func columnOf(form string) string { return map[bool]string{false: "turn"}[form == "row"] }

func TestFilesLongerThanABuffer(t *testing.T) {
	turns := Mouse().Values
	want := slices.Repeat(turns, 5)
	for name, file := range recordings(len(want)) {
		if got, err := read(string(file), columnOf(name)); err != nil || !slices.Equal(got.Values, want) {
			t.Errorf("%s: %v", name, err)
		}
		ctx, cancel := context.WithCancel(t.Context())
		cancel()
		if _, err := Read(ctx, fstest.MapFS{"f": {Data: file}}, "f", Options{Column: columnOf(name)}); !errors.Is(err, context.Canceled) {
			t.Errorf("%s, cancelled: %v", name, err)
		}
	}
}

func TestAColumnThatStartsLateIsFound(t *testing.T) {
	log := strings.Repeat("hp=5\n", 10_000) + "turn=1.5\nturn=2.5\n"
	if got, err := read(log, "turn"); err != nil || !slices.Equal(got.Values, []float32{1.5, 2.5}) {
		t.Errorf("got %+v, %v", got, err)
	}
	if _, err := read(log, ""); choicesIn(err) != "hp turn" {
		t.Errorf("with no column, got %v", err)
	}
}

func TestMouseRestsAndFlicks(t *testing.T) {
	var still, flicks int
	for _, turn := range Mouse().Values {
		switch size := math.Abs(float64(turn)); {
		case size == 0:
			still++
		case size > 90:
			t.Errorf("a turn of %v", turn)
		case size > 30:
			flicks++
		}
	}
	if still < 360 || flicks < 10 || flicks > 72 {
		t.Errorf("%d ticks at rest, and %d beyond 30°", still, flicks)
	}
}

func FuzzRead(f *testing.F) {
	for _, seed := range []string{"sep=;\na;b\n1,5;\"x\"\n", "t\n\na,b\n(s),(m)\n1,2\r", `{"a":[[1,2],{"b":"\n"}]}`, "1 2 3", "\xff\xfe1\x00"} {
		f.Add(seed, "a")
		f.Add(seed, "")
	}
	f.Fuzz(func(t *testing.T, file, column string) {
		got, err := read(file, column)
		if _, refused := errors.AsType[*table.Error](err); refused || choicesIn(err) != "" {
			return
		}
		if err != nil || len(got.Values) == 0 || slices.ContainsFunc(got.Values, func(x float32) bool { return x-x != 0 }) {
			t.Fatalf("got %+v, %v", got, err)
		}
	})
}

// BenchmarkMillionRows reports all that a read allocates, which is more than it ever holds at once.
func BenchmarkMillionRows(b *testing.B) {
	for name, file := range recordings(1_000_000) {
		b.Run(name, func(b *testing.B) {
			var before, after runtime.MemStats
			runtime.ReadMemStats(&before)
			for b.Loop() {
				if _, err := Read(b.Context(), fstest.MapFS{"f": {Data: file}}, "f", Options{Column: columnOf(name)}); err != nil {
					b.Fatal(err)
				}
			}
			runtime.ReadMemStats(&after)
			b.ReportMetric(b.Elapsed().Seconds()/float64(b.N), "s/million-rows")
			b.ReportMetric(float64(after.TotalAlloc-before.TotalAlloc)/float64(b.N)/(1<<20), "MiB-allocated")
		})
	}
}
