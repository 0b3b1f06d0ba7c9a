//go:build long

package cli

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"ulpscope/internal/testkit"
)

// recipeProgram holds the manual's tool, and prints its verdict and what the manual's codec makes of 0.3.
const recipeProgram = `package main

import (
	"context"
	"fmt"

	"ulpscope/internal/ieee"
	"ulpscope/internal/quant"
	"ulpscope/internal/report"
	"ulpscope/internal/show"
	"ulpscope/internal/tool"
)

%s

func main() {
	r, err := Gap.Compute(context.Background(), "at=30000&unit=cm", tool.Env{})
	if err != nil {
		panic(err)
	}
	fmt.Println(r.Verdict)
	fmt.Println(quant.Valid(quant.Spec{Codec: "buckets", Max: 1, Bits: 2}).RoundTrip(0.3))
}
`

func TestTheRecipesForAToolAndACodecCompileAndRun(t *testing.T) {
	root := testkit.Root(t)
	page := docPages(t)[filepath.Join(root, "docs", "extending.md")]
	blocks := regexp.MustCompile("(?s)```(?:go|text)\n(.*?)```").FindAllStringSubmatch(page, -1)
	if len(blocks) != 3 {
		t.Fatalf("want a tool, its verdict and a codec, got %d blocks", len(blocks))
	}
	tool, verdict, codec := blocks[0][1], blocks[1][1], blocks[2][1]

	// An overlay adds the files to the build without writing into the source tree.
	scratch := t.TempDir()
	write := func(name, text string) string {
		path := filepath.Join(scratch, name)
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		return path
	}
	quant := filepath.Join(root, "internal", "quant")
	kinds, err := os.ReadFile(filepath.Join(quant, "kinds.go"))
	if err != nil {
		t.Fatal(err)
	}
	listed := strings.Replace(string(kinds), "rangeKind,", "rangeKind, bucketsKind,", 1)
	program := filepath.Join(root, "cmd", "recipe.go")
	overlay, _ := json.Marshal(map[string]map[string]string{"Replace": {
		program:                                  write("recipe.go", fmt.Sprintf(recipeProgram, tool)),
		filepath.Join(quant, "codec_buckets.go"): write("codec.go", codec),
		filepath.Join(quant, "kinds.go"):         write("kinds.go", listed),
	}})
	flag := "-overlay=" + write("overlay.json", string(overlay))
	command := exec.CommandContext(t.Context(), testkit.Program(t, "go"), "run", flag, program)
	command.Dir = root
	output, err := command.CombinedOutput()

	// 0.3 lies in the second of four buckets, whose centre is 0.375.
	if want := verdict + "0.375"; err != nil || !startsLike(string(output), want) {
		t.Errorf("got %s (%v), want %s", output, err, want)
	}
}
