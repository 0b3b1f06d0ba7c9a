package store

import (
	"archive/zip"
	"bytes"
	"encoding/hex"
	"hash/crc32"
	"io"
	"io/fs"
	"strings"
	"testing"
)

type zipEntry struct {
	name, content string
	method, flags uint16
	packed        []byte // if it differs from content
}

func zipOf(t *testing.T, entries ...zipEntry) string {
	t.Helper()
	var out bytes.Buffer
	archive := zip.NewWriter(&out)
	for _, e := range entries {
		if e.packed == nil {
			e.packed = []byte(e.content)
		}
		w, err := archive.CreateRaw(&zip.FileHeader{
			Name: e.name, Method: e.method, Flags: e.flags, CRC32: crc32.ChecksumIEEE([]byte(e.content)),
			CompressedSize64: uint64(len(e.packed)), UncompressedSize64: uint64(len(e.content)),
		})
		if err == nil {
			_, err = w.Write(e.packed)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	if err := archive.Close(); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func openZipped(zipped string) (*Upload, error) {
	return newUpload("a.zip", io.NewSectionReader(strings.NewReader(zipped), 0, int64(len(zipped))), nil)
}

func TestOrdinaryZipsOpen(t *testing.T) {
	bzipped, _ := hex.DecodeString("425a68393141592653596eeff18f00000181000606a0002183419a025c71772453850906eeff18f0") // by libbz2
	for _, c := range []struct {
		want    string
		isMain  bool
		entries []zipEntry
	}{
		{"lvl/a.obj", true, []zipEntry{{name: `lvl\`}, {name: `lvl\a.obj`, content: "model"}}},
		{"Tür.obj", true, []zipEntry{{name: "T\x81r.obj", content: "model"}}},
		{"a.obj", true, []zipEntry{{name: "a.obj", content: "model"}, {name: "__MACOSX/._a.obj"}, {name: ".DS_Store"}}},
		{"a.obj", true, []zipEntry{{name: "./a.obj", content: "older"}, {name: "a.obj", content: "model"}}},
		{"a.obj", true, []zipEntry{{name: "a.obj", content: "model", method: methodBzip2, packed: bzipped}}},
		{"level.zip/m/a.obj", false, []zipEntry{
			{name: "brick.png"}, {name: "level.zip", content: zipOf(t, zipEntry{name: "m/a.obj", content: "model"})},
		}},
	} {
		upload, err := openZipped(zipOf(t, c.entries...))
		if err != nil {
			t.Fatalf("%s: %v", c.want, err)
		}
		content, err := fs.ReadFile(upload.FS, c.want)
		if err != nil || string(content) != "model" || (upload.Main == c.want) != c.isMain {
			t.Errorf("%s: got %q, %v, with %q as the main file", c.want, content, err, upload.Main)
		}
		if err := fs.WalkDir(upload.FS, ".", func(_ string, _ fs.DirEntry, err error) error { return err }); err != nil {
			t.Errorf("%s: %v", c.want, err)
		}
	}
}

func TestZipsThatCannotBeReadNameTheCure(t *testing.T) {
	for want, entry := range map[string]zipEntry{
		"Deflate64, which is not read. Zip it again": {name: "a.obj", method: 9},
		"needs a password":                           {name: "a.obj", flags: flagEncrypted},
	} {
		if _, err := openZipped(zipOf(t, entry)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("want %q, got %v", want, err)
		}
	}
}
