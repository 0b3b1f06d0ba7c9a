package obj

import (
	"bytes"
	"context"
	"fmt"
	"math"
	"math/big"
	"math/rand/v2"
	"reflect"
	"strconv"
	"strings"
	"testing"
	"testing/fstest"

	"golang.org/x/text/encoding/unicode"

	"ulpscope/internal/scene"
)

func work() *scene.Work { return scene.NewWork(context.Background(), nil) }

func upload(text string) *scene.Upload {
	return &scene.Upload{Files: fstest.MapFS{"a.obj": {Data: []byte(text)}}, Name: "a.obj"}
}

func read(t *testing.T, text string) *File {
	t.Helper()
	file, err := Read(work(), upload(text))
	if err != nil {
		t.Fatal(err)
	}
	return file
}

// outline lists each object's name and corners.
func outline(level *scene.Level) (text string) {
	for _, o := range level.Objects {
		text += o.Name + ":"
		for _, part := range o.Mesh.Parts {
			for _, corner := range part.Corners {
				text += fmt.Sprint(o.Mesh.Points[corner])
			}
		}
	}
	return text
}

const plain = "o café\nv 5412070.762 0.5 -2\nv 1 0 0\nv 0 1 0\nv 9 9 9\nf 1 2 3\n"

func TestDialects(t *testing.T) {
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(plain)
	swap := func(pairs ...string) string { return strings.NewReplacer(pairs...).Replace(plain) }
	for name, text := range map[string]string{
		"plain": plain, "BOM": "\ufeff" + plain, "UTF-16": utf16, "Latin-1": swap("é", "\xe9"),
		"CRLF": swap("\n", "\r\n"), "CR": swap("\n", "\r"), "no last newline": strings.TrimSpace(plain),
		"tabs": swap(" ", " \t", "\n", " \n  "), "continued": swap(" 0.5", " \\\n0.5", " 3", "\\ \r\n 3"),
		"decimal commas": swap(".", ","), "commas between": swap("762 0.5", "762, 0.5,"), "exponents": swap("0.5", "+5E-001", "5412070.762", "5.412070762e6"),
		"negative": swap("1 2 3", "-4 -3 -2"), "weights": swap("-2", "-2 1.0"), "colours": swap("-2", "-2 1 0 0"),
		"comments": swap("-2", "-2# far", " 3", " 3 # face", "o c", "# C:\\\no c"), "empty slots": swap("1 2 3", "1// 2/ 3//"),
		"faces first": "o café\nf 1 2 3\n" + swap("f 1 2 3", ""), "NaN normals": swap("f 1 2 3", "vn -1.#IND nan 0\nf 1//1 2//1 3//1"),
		"no mtl": "mtllib gone.mtl\nusemtl x\ns 1\n" + plain,
	} {
		if got := outline(read(t, text).Level); got != "café:[5.412070762e+06 0.5 -2][1 0 0][0 1 0]" {
			t.Errorf("%s: %s", name, got)
		}
	}
}

func TestObjectsArePairsThatHoldElements(t *testing.T) {
	const f = "\nf 1 2 3\n"
	level := read(t, "v 0 0 0\nv 1 0 0\nv 0 1 0"+f+"o empty\no A\ng x"+f+"g y"+f+"g x\nusemtl m"+f+"o B"+f+"g default"+f+"o C\ng C_mesh\np 1").Level
	var got []string
	for _, o := range level.Objects {
		got = append(got, fmt.Sprint(o.Name, " ", o.Mesh.Triangles))
	}
	if want := []string{"a 1", "A/x 2", "A/y 1", "B 2", "C 0"}; !reflect.DeepEqual(got, want) {
		t.Errorf("got %q", got)
	}
}

// A tab after f keeps a line off the quick path.
func TestFaultsNameTheLine(t *testing.T) {
	for tail, want := range map[string]string{
		"f 1 2 5": "line 7: it uses vertex 5, but the file has only 4", "f 1 2 0": "line 7: it uses vertex 0", "f 1 2 -5": "line 7: it uses vertex -5",
		"f 1/1 2/1 3/1": "texture coordinate 1", "f 1 2 4294967297": "vertex 4294967297", "f 1 2 3x": `"3x" is not a corner`, "f 1 2": "has 2 corners",
		"\nv 1 \\\n2": "line 8: a vertex needs three", "v 1 nan 2\np -1": `"nan" is not a finite`, "v 1 2 1e999\np 5": `"1e999"`, "v 1 2 1.2.3": `"1.2.3"`, "v 1 2 0x10": `"0x10"`,
		"v 1 2 \\": "line 7: it ends in \\", "vn 1": "too few", "v 0 0 1.#QNAN\np -1": `"1.#QNAN"`,
	} {
		if _, err := Read(work(), upload(plain+tail)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v", tail, err)
		}
	}
}

func TestNumbersAreRoundedOnce(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 20_000 {
		text := strconv.FormatFloat(random.NormFloat64()*math.Pow10(random.IntN(12)-3), "ffe"[random.IntN(3)], random.IntN(22), 64)
		want, _ := strconv.ParseFloat(text, 64)
		if got, _, _, ok := cutNumber([]byte(text)); !ok || got != want {
			t.Fatalf("%s: got %v", text, got)
		}
	}
}

func TestDifferencesAreExactInDecimal(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for range 5_000 {
		text := strconv.FormatFloat(5e6*random.NormFloat64(), 'f', random.IntN(7), 64)
		x, decimals, _, _ := cutNumber([]byte(text))
		offset := math.Round(x+99*random.NormFloat64()) + float64(random.IntN(4))/4
		want, _ := new(big.Rat).SetString(text)
		got, _ := new(big.Rat).SetString(string(appendDifference(nil, x, decimals, offset)))
		if got.Cmp(want.Sub(want, new(big.Rat).SetFloat64(offset))) != 0 {
			t.Fatalf("%s − %v gave %s", text, offset, got.FloatString(20))
		}
	}
}

func TestConcaveFacesKeepTheirAreaAndWinding(t *testing.T) {
	for area, ring := range map[float64]string{
		4:  "4 0,1 1,0 4,0 0",
		7:  "0 3,0 0,3 0,3 3,2 3,2 1,1 1,1 3",
		12: "0 0,4 0,4 4,0 4,0 0,1 1,1 3,3 3,3 1,1 1", // a square with a hole, and a bridge to it
	} {
		text, face := "", "f"
		for i, point := range strings.Split(ring, ",") {
			text, face = text+"v 7 "+point+"\nvt "+point+"\n", face+fmt.Sprintf(" %d/%d", i+1, i+1)
		}
		mesh := read(t, text+face).Level.Objects[0].Mesh
		surface, _ := mesh.Parts[0].Surface()
		total := 0.0
		for i, corner := range mesh.Parts[0].Corners {
			if uv := surface.UVs.Value(surface.UVs.Index[i]); float64(uv[0]) != mesh.Points[corner][1] {
				t.Errorf("%s: corner %d lost its UV", ring, i)
			}
			if c := mesh.Parts[0].Corners[i:]; i%3 == 0 {
				a := mesh.Points[c[0]]
				total += math.Abs(mesh.Points[c[1]].Sub(a).Cross(mesh.Points[c[2]].Sub(a))[0]) / 2
			}
		}
		if total != area || mesh.Triangles != strings.Count(ring, ",")-1 {
			t.Errorf("%s: %d triangles cover %v", ring, mesh.Triangles, total)
		}
	}
}

func TestEveryCornerKeepsItsUV(t *testing.T) {
	const head = "v 1 0 0\nv 2 0 0\nv 3 1 0\nvt 1\nvt 2\nvt 3\n"
	faces := map[string]string{"f 3/3 1/1 2/2": "312", "f 3/1 1/2 2/3": "123", "f 3 1 2": "---", "f 3 1/3 2": "-3-"}
	for first, a := range faces {
		for second, b := range faces {
			for _, between := range []string{"\n", "\ng other\nf 1/2 2/2 3/2\ng\n"} {
				surface, _ := read(t, head+first+between+second).Level.Objects[0].Mesh.Parts[0].Surface()
				got := []byte("------")
				for corner, i := range surface.UVs.Index {
					if i != scene.NoValue {
						got[corner] = '0' + byte(surface.UVs.Value(i)[0])
					}
				}
				if string(got) != a+b {
					t.Errorf("%q: got %s", first+between+second, got)
				}
			}
		}
	}
}

func TestRewriteChangesOnlyPositions(t *testing.T) {
	text := "# mine\r\nmtllib a.mtl\no room\nv 50000,001 0 -7,25 0,5 0 1\nv 50100 0 1e2\nv 50000 100 0\nvt 0,5 1\ns 1\nf 1/1 2/1 3/1\no door\nv 0 0 0\nv 1 0 0.10\nl -1 -2"
	file := read(t, text)
	plan, err := scene.NewPlan(work(), file.Level, scene.Options{KeepStrays: true})
	if err != nil {
		t.Fatal(err)
	}
	var out bytes.Buffer
	if err := file.Rewrite(work(), &out, plan); err != nil {
		t.Fatal(err)
	}
	const want = "# offset 50050 50 46\n# mine\nmtllib a.mtl\no room\nv -49.999 -50 -53.25 0.5 0 1\nv 50 -50 54\nv -50 50 -46\nvt 0.5 1\ns 1\nf 1/1 2/1 3/1\no door\nv 0 0 0\nv 1 0 0.1\nl -1 -2\n"
	if !strings.HasSuffix(out.String(), want) {
		t.Errorf("got\n%s", &out)
	}
}

func FuzzNumber(f *testing.F) {
	for _, seed := range []string{"-1.5", "1,5e-3", "9007199254740993", ".5", "0.000000000000000001"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		got, _, _, ok := cutNumber([]byte(text))
		want, err := strconv.ParseFloat(text, 64)
		if ok && (math.IsInf(got, 0) || math.IsNaN(got) || err == nil && got != want) {
			t.Errorf("%q gave %v", text, got)
		}
	})
}
