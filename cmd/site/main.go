// Command site writes Ulpscope as files for any static host. Run it from within the repository, since it compiles the engine.
package main

import (
	"context"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"ulpscope/internal/site"
)

func main() {
	log.SetFlags(0)
	out := flag.String("out", "dist/site", "the folder to write to")
	flag.Parse()
	program, err := compile()
	if err == nil {
		err = site.Write(context.Background(), *out, program)
	}
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("Wrote the site to", *out)
}

func compile() (program site.Program, err error) {
	scratch, err := os.MkdirTemp("", "ulpscope-site")
	if err != nil {
		return program, err
	}
	defer os.RemoveAll(scratch)
	wasm := filepath.Join(scratch, "engine.wasm")
	build := exec.Command("go", buildArguments(wasm)...)
	build.Env = append(os.Environ(), "GOOS=js", "GOARCH=wasm", "CGO_ENABLED=0")
	build.Stderr = os.Stderr
	if err := build.Run(); err != nil {
		return program, fmt.Errorf("The engine did not compile (%w). Run this from within Ulpscope's source, with Go on PATH.", err)
	}
	printed, err := exec.Command("go", "env", "GOROOT").Output()
	if err != nil {
		return program, err
	}
	goRoot := strings.TrimSpace(string(printed))
	if program.Wasm, err = os.ReadFile(wasm); err != nil {
		return program, err
	}
	program.Licence, _ = os.ReadFile(filepath.Join(goRoot, "LICENSE")) // some systems keep it elsewhere
	program.Support, err = os.ReadFile(filepath.Join(goRoot, "lib", "wasm", "wasm_exec.js"))
	return program, err
}
