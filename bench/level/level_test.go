//go:build linux

// Package level measures the level command beside a C parsing loop and glTF-Transform.
package level

import (
	"bufio"
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"testing"

	"ulpscope/internal/testkit"
)

// Kinds of terrain.
const (
	plain    = "positions"
	dressed  = "with-uvs-and-normals"
	separate = "with-separate-indices" // no corner has the same v, vt and vn
)

// writeTerrain writes far-off square tiles that share their edges, each with side² vertices.
// 500 tiles of side 46 make 1,058,000 vertices and 2,025,000 triangles.
func writeTerrain(b *testing.B, tiles, side int, kind string) string {
	path := filepath.Join(b.TempDir(), "terrain.obj")
	file, err := os.Create(path)
	if err != nil {
		b.Fatal(err)
	}
	defer file.Close()
	out, across := bufio.NewWriter(file), int(math.Sqrt(float64(tiles)))
	face := func(a, b, c int) {
		fmt.Fprint(out, "f")
		for _, v := range []int{a, b, c} {
			switch kind {
			case plain:
				fmt.Fprintf(out, " %d", v)
			case dressed:
				fmt.Fprintf(out, " %d/%d/%d", v, v, v)
			default:
				fmt.Fprintf(out, " %d/%d/%d", v, v+1, v+2)
			}
		}
		fmt.Fprintln(out)
	}
	if kind == separate {
		fmt.Fprint(out, "vt 0 0\nvn 0 1 0\nvn 0 1 0\n")
	}
	for tile := range tiles {
		fmt.Fprintf(out, "o tile_%d\n", tile)
		for i := range side * side {
			x, z := float64(tile%across*(side-1)+i%side), float64(tile/across*(side-1)+i/side)
			fmt.Fprintf(out, "v %.6f %.6f %.6f\n", 50_000+1.37*x, 20*math.Sin(x/31)*math.Cos(z/17), -30_000+1.37*z)
			if kind != plain {
				fmt.Fprintf(out, "vt %.4f %.4f\nvn %.4f %.4f 0.0000\n", x/1024, z/1024, math.Sin(x/999), math.Cos(x/999))
			}
		}
		for i := range side * (side - 1) {
			if at := 1 + tile*side*side + i; i%side < side-1 {
				face(at, at+side, at+1)
				face(at+1, at+side, at+side+1)
			}
		}
	}
	if err := out.Flush(); err != nil {
		b.Fatal(err)
	}
	return path
}

type cost struct{ seconds, mebibytes float64 }

func run(b *testing.B, program string, args ...string) cost {
	command := exec.Command(program, args...)
	command.Dir = testkit.Root(b)
	if out, err := command.CombinedOutput(); err != nil {
		b.Fatalf("%s: %v\n%s", program, err, out)
	}
	state := command.ProcessState
	return cost{(state.UserTime() + state.SystemTime()).Seconds(), float64(state.SysUsage().(*syscall.Rusage).Maxrss) / 1024}
}

// best returns the least CPU time of three runs, and the most memory.
func best(b *testing.B, program string, args ...string) cost {
	c := cost{seconds: math.Inf(1)}
	for range 3 {
		next := run(b, program, args...)
		c = cost{min(c.seconds, next.seconds), max(c.mebibytes, next.mebibytes)}
	}
	return c
}

// mender builds the command, and returns a function that mends a file with it.
func mender(b *testing.B) func(b *testing.B, path string) (cost, string) {
	binary := filepath.Join(b.TempDir(), "ulpscope")
	run(b, "go", "build", "-o", binary, "./cmd/web")
	return func(b *testing.B, path string) (cost, string) {
		out := filepath.Join(b.TempDir(), "mended.glb")
		return best(b, binary, "level", "--file", path, "--out", out, "--require", "split_vertices=0"), out
	}
}

func report(b *testing.B, ours, baseline cost, name string) {
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(ours.seconds, "cpu-s")
	b.ReportMetric(ours.mebibytes, "MiB")
	b.ReportMetric(baseline.seconds, name+"-cpu-s")
	b.ReportMetric(ours.seconds/baseline.seconds, "x-"+name)
}

// The goal is at most 1.5 times the CPU time of C, in under 200 MiB.
func BenchmarkLevelOBJ(b *testing.B) {
	mend, parse := mender(b), filepath.Join(b.TempDir(), "parse")
	run(b, testkit.Program(b, "gcc", "cc"), "-O2", "-o", parse, "bench/level/testdata/parse.c")
	for _, kind := range []string{plain, dressed, separate} {
		b.Run(kind, func(b *testing.B) {
			path := writeTerrain(b, 500, 46, kind)
			for b.Loop() {
				ours, _ := mend(b, path)
				report(b, ours, best(b, parse, path), "C")
			}
		})
	}
}

// The goal is at most half the CPU time of gltf-transform center (npm: @gltf-transform/cli).
func BenchmarkLevelGLB(b *testing.B) {
	center, mend := testkit.Program(b, "gltf-transform"), mender(b)
	_, centred := mend(b, writeTerrain(b, 500, 46, plain))
	path := moveFarOff(b, centred)
	for b.Loop() {
		ours, out := mend(b, path)
		report(b, ours, best(b, center, "center", path, out), "center")
	}
}

// The goal is about 200 MiB, from either family.
func BenchmarkLevelManyObjects(b *testing.B) {
	mend, obj := mender(b), writeTerrain(b, 50_000, 3, plain)
	for b.Loop() {
		fromOBJ, centred := mend(b, obj)
		fromGLB, _ := mend(b, centred)
		b.ReportMetric(0, "ns/op")
		for family, c := range map[string]cost{"obj": fromOBJ, "glb": fromGLB} {
			b.ReportMetric(c.seconds, family+"-cpu-s")
			b.ReportMetric(c.mebibytes, family+"-MiB")
		}
	}
}

// Cost is linear if four times the vertices, or four times the objects, take four times as long.
func BenchmarkLevelGrowth(b *testing.B) {
	mend := mender(b)
	for name, size := range map[string]struct{ tiles, side int }{"500-large-objects": {500, 46}, "50000-small-objects": {50_000, 3}} {
		b.Run(name, func(b *testing.B) {
			whole, quarter := writeTerrain(b, size.tiles, size.side, plain), writeTerrain(b, size.tiles/4, size.side, plain)
			for b.Loop() {
				ours, _ := mend(b, whole)
				less, _ := mend(b, quarter)
				report(b, ours, less, "quarter")
			}
		})
	}
}
