package store

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"ulpscope/internal/number"
	"ulpscope/internal/report"
	"ulpscope/internal/tool"
)

const reportIDLength = 12

// Report is a saved report: results as they were computed, with all that it takes to show them.
type Report struct {
	ID       string    `json:"-"`
	Title    string    `json:"title"`
	Notes    string    `json:"notes"`
	Links    []string  `json:"links"`
	Created  time.Time `json:"created"`
	Version  string    `json:"version"` // of the program that computed it
	Uploads  []string  `json:"uploads,omitempty"`
	Sections []Section `json:"sections"`
}

// Section is one tool's result.
type Section struct {
	Result   json.RawMessage `json:"result"`
	Document report.Document `json:"document"`
	// Tables holds every row of the tables that Result has one page of.
	Tables report.TableData `json:"tables,omitempty"`
}

// envelope is a report's file. The id is the start of the checksum, so a report cannot change under its link.
type envelope struct {
	Format int             `json:"format"`
	SHA256 string          `json:"sha256"`
	Report json.RawMessage `json:"report"`
}

func (s *Store) reportPath(id string) string { return s.path("reports", id[:2], id+".json") }

// Save stores a report and sets its ID. Once it returns, the report survives a crash.
func (s *Store) Save(saved *Report) error {
	body, err := json.Marshal(saved)
	if err != nil {
		return err
	}
	digest := sha256.Sum256(body)
	saved.ID = idOf(digest[:], reportIDLength)
	return s.put(saved, fmt.Appendf(nil, `{"format":%d,"sha256":"%x","report":%s}`+"\n", Format, digest, body))
}

// put keeps the report's uploads first, so that no report is ever without them.
func (s *Store) put(saved *Report, file []byte) error {
	var err error
	for i := 0; err == nil && i < len(saved.Uploads); i++ {
		err = s.keep(saved.Uploads[i], saved.ID)
	}
	if err == nil {
		err = s.write(func(w io.Writer) (string, error) {
			_, err := w.Write(file)
			return s.reportPath(saved.ID), err
		})
	}
	if _, missing := os.Stat(s.reportPath(saved.ID)); err != nil && missing != nil {
		s.release(saved.ID)
	}
	return unwritable(err)
}

// Report reads a saved report.
func (s *Store) Report(id string) (*Report, error) {
	file, err := s.reportFile(id)
	if err != nil {
		return nil, err
	}
	return decodeReport(id, file)
}

func (s *Store) reportFile(id string) ([]byte, error) {
	if !isID(id, reportIDLength) {
		return nil, noReport(id)
	}
	file, err := os.ReadFile(s.reportPath(id))
	if errors.Is(err, fs.ErrPermission) {
		return nil, tool.Errorf(tool.CodeStorage, "", "Report %s cannot be read. Give this user read access to the data folder.", id)
	}
	if err != nil {
		return nil, noReport(id)
	}
	return file, nil
}

func noReport(id string) error {
	const message = "There is no report %s here. A report lives on the server that saved it: ask its author for the exported file."
	return tool.Errorf(tool.CodeNotFound, "id", message, number.Quote(id))
}

func decodeReport(id string, file []byte) (*Report, error) {
	// A newer format may lay out everything else differently.
	var version struct{ Format int }
	var outer envelope
	err := json.Unmarshal(file, &outer)
	if err != nil {
		_ = json.Unmarshal(file, &version)
	}
	if format := max(outer.Format, version.Format); format > Format {
		return nil, newer("Report "+id, format)
	}
	digest := sha256.Sum256(outer.Report)
	saved := &Report{ID: id}
	isIntact := outer.SHA256 == hex.EncodeToString(digest[:]) && idOf(digest[:], reportIDLength) == id
	if err != nil || !isIntact || json.Unmarshal(outer.Report, saved) != nil {
		const message = "The file of report %s is damaged: it does not match its checksum. Restore it from a backup, or import an export of it. Other reports are not affected."
		return nil, tool.Errorf(tool.CodeDamaged, "", message, id)
	}
	return saved, nil
}

// ReportIDs lists every saved report.
func (s *Store) ReportIDs() []string {
	files, _ := fs.Glob(os.DirFS(s.path("reports")), "*/*.json")
	var ids []string
	for _, file := range files {
		if id := strings.TrimSuffix(filepath.Base(file), ".json"); isID(id, reportIDLength) {
			ids = append(ids, id)
		}
	}
	return ids
}

// Delete removes a report, even a damaged one, and lets go of its uploads.
func (s *Store) Delete(id string) error {
	if _, err := s.reportFile(id); err != nil {
		return err
	}
	if err := os.Remove(s.reportPath(id)); err != nil {
		return unwritable(err)
	}
	s.release(id)
	return nil
}

func (s *Store) release(reportID string) {
	uploads, _ := os.ReadDir(s.path("kept"))
	for _, upload := range uploads {
		if os.Remove(s.path("kept", upload.Name(), reportID)) == nil {
			_ = os.Remove(s.path("kept", upload.Name())) // fails while another report needs it
		}
	}
}
