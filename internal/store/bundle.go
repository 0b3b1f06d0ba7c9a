package store

import (
	"archive/zip"
	"crypto/sha256"
	"errors"
	"io"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"ulpscope/internal/tool"
)

// maxReportFile is far above what a report of the most sections takes.
const maxReportFile = 256 << 20

// Export writes reports, with the uploads that they need, as a zip for Import.
// A report that is damaged or lacks a file is left out, and skipped says why; the others are still written.
func (s *Store) Export(w io.Writer, ids []string) (skipped []error, err error) {
	archive := zip.NewWriter(w)
	written := map[string]bool{}
	for _, id := range ids {
		paths, err := s.exportable(id)
		if err != nil {
			skipped = append(skipped, err)
			continue
		}
		for _, name := range slices.Sorted(maps.Keys(paths)) {
			if written[name] {
				continue
			}
			written[name] = true
			if err := addFile(archive, name, paths[name]); err != nil {
				return skipped, err
			}
		}
	}
	if len(written) == 0 && skipped != nil {
		return nil, errors.Join(skipped...)
	}
	return skipped, archive.Close()
}

// exportable checks a report and its uploads, and returns their paths by their names in an export.
func (s *Store) exportable(id string) (map[string]string, error) {
	saved, err := s.Report(id)
	if err != nil {
		return nil, err
	}
	paths := map[string]string{"reports/" + id + ".json": s.reportPath(id)}
	for _, uploadID := range saved.Uploads {
		file, err := s.findUpload(uploadID)
		if err == nil {
			file.Close()
		}
		if err != nil || !hasID(fileDigest(file.Name()), uploadID) {
			const message = "Report %s needs the upload %s, which is damaged or gone from the data folder. Upload that file again, then export."
			return nil, tool.Errorf(tool.CodeDamaged, "", message, id, uploadID)
		}
		paths["uploads/"+uploadID] = file.Name()
	}
	return paths, nil
}

func hasID(digest []byte, uploadID string) bool {
	return digest != nil && idOf(digest, uploadIDLength) == uploadID
}

func addFile(archive *zip.Writer, name, path string) error {
	file, err := openShared(path)
	if err != nil {
		return err
	}
	defer file.Close()
	entry, err := archive.Create(name)
	if err == nil {
		_, err = io.Copy(entry, file)
	}
	return err
}

// Import adds the reports of an Export under the same ids, and returns those that it added before any error.
func (s *Store) Import(bundle fs.FS) ([]*Report, error) {
	names, _ := fs.Glob(bundle, "reports/*.json")
	if len(names) == 0 {
		return nil, tool.Invalid("", "The file holds no reports. Import a file that `ulpscope reports export` wrote.")
	}
	var imported []*Report
	for _, name := range names {
		saved, err := s.importReport(bundle, name)
		if err != nil {
			return imported, err
		}
		imported = append(imported, saved)
	}
	return imported, nil
}

func (s *Store) importReport(bundle fs.FS, name string) (*Report, error) {
	var file []byte
	if info, err := fs.Stat(bundle, name); err == nil && info.Size() <= maxReportFile {
		file, _ = fs.ReadFile(bundle, name) // what cannot be read fails its checksum
	}
	saved, err := decodeReport(strings.TrimSuffix(path.Base(name), ".json"), file)
	if err != nil {
		return nil, err
	}
	for _, id := range saved.Uploads {
		if err := s.importUpload(bundle, id); err != nil {
			return nil, unwritable(err)
		}
	}
	return saved, s.put(saved, file)
}

func (s *Store) importUpload(bundle fs.FS, id string) error {
	const message = "A file that the report needs is missing from the export, or damaged. Export the report again."
	damaged := tool.Errorf(tool.CodeDamaged, "", message)
	if !isID(id, uploadIDLength) {
		return damaged
	}
	source, err := bundle.Open("uploads/" + id)
	if err != nil {
		return damaged
	}
	defer source.Close()
	return s.write(func(w io.Writer) (string, error) {
		digest := sha256.New()
		_, err := io.Copy(w, io.TeeReader(io.LimitReader(source, 2*MaxUpload), digest))
		if _, onDisk := err.(*fs.PathError); !onDisk && idOf(digest.Sum(nil), uploadIDLength) != id { //nolint:errorlint // a write's own error
			err = damaged
		}
		return s.path("uploads", id), err
	})
}
