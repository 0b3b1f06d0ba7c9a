// Command release builds an archive for each system into dist/, with their checksums. Run it from the repository's root.
package main

import (
	"archive/tar"
	"archive/zip"
	"compress/gzip"
	"crypto/sha256"
	"errors"
	"flag"
	"fmt"
	"io"
	"io/fs"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"ulpscope/internal/version"
)

// extras go beside the program, as patterns from the repository's root.
var extras = []string{"README.md", "LICENSE", "docs/*.*", "deploy/*", "web/static/third_party/*/LICENSE"}

func main() {
	out := flag.String("out", "dist", "the folder to write to")
	targets := flag.String("targets", "linux/amd64 linux/arm64 darwin/amd64 darwin/arm64 windows/amd64 windows/arm64", "the systems to build for")
	flag.Parse()
	if err := release(*out, strings.Fields(*targets)); err != nil {
		log.Fatal(err)
	}
}

func release(out string, targets []string) error {
	if err := os.MkdirAll(out, 0o755); err != nil {
		return err
	}
	site, err := os.MkdirTemp("", "ulpscope-site")
	if err != nil {
		return err
	}
	defer os.RemoveAll(site)
	if output, err := exec.Command("go", "run", "./cmd/site", "--out", site).CombinedOutput(); err != nil {
		return fmt.Errorf("the static site: %w: %s", err, output)
	}
	var sums []byte
	for _, target := range targets {
		path, err := build(out, target, os.DirFS(site))
		if err != nil {
			return fmt.Errorf("%s: %w", target, err)
		}
		archive, err := os.ReadFile(path)
		if err != nil {
			return err
		}
		sums = fmt.Appendf(sums, "%x  %s\n", sha256.Sum256(archive), filepath.Base(path))
		fmt.Println(path)
	}
	return os.WriteFile(filepath.Join(out, "SHA256SUMS"), sums, 0o644)
}

func build(out, target string, site fs.FS) (path string, err error) {
	system, processor, _ := strings.Cut(target, "/")
	name := fmt.Sprintf("ulpscope-%s-%s-%s", version.String(), system, processor)
	program, extension, pack := "ulpscope", ".tar.gz", packTar
	if system == "windows" {
		program, extension, pack = "ulpscope.exe", ".zip", packZip
	}
	stage, err := os.MkdirTemp("", "ulpscope-release")
	if err != nil {
		return "", err
	}
	defer os.RemoveAll(stage)
	compile := exec.Command("go", "build", "-trimpath", "-ldflags=-s", "-o", filepath.Join(stage, name, program), "./cmd/ulpscope")
	compile.Env = append(os.Environ(), "CGO_ENABLED=0", "GOOS="+system, "GOARCH="+processor)
	compile.Stderr = os.Stderr
	folder := filepath.Join(stage, name)
	if err := errors.Join(compile.Run(), copyExtras(folder), os.CopyFS(filepath.Join(folder, "site"), site)); err != nil {
		return "", err
	}
	file, err := os.Create(filepath.Join(out, name+extension))
	if err != nil {
		return "", err
	}
	return file.Name(), errors.Join(pack(file, os.DirFS(stage)), file.Close())
}

func copyExtras(dir string) error {
	for _, pattern := range extras {
		names, _ := filepath.Glob(pattern)
		for _, name := range names {
			content, err := os.ReadFile(name)
			target := filepath.Join(dir, name)
			if err := errors.Join(err, os.MkdirAll(filepath.Dir(target), 0o755), os.WriteFile(target, content, 0o644)); err != nil {
				return err
			}
		}
	}
	return nil
}

func packTar(w io.Writer, files fs.FS) error {
	compressed := gzip.NewWriter(w)
	archive := tar.NewWriter(compressed)
	return errors.Join(archive.AddFS(files), archive.Close(), compressed.Close())
}

func packZip(w io.Writer, files fs.FS) error {
	archive := zip.NewWriter(w)
	return errors.Join(archive.AddFS(files), archive.Close())
}
