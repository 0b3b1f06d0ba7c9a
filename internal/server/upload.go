package server

import (
	"archive/zip"
	"cmp"
	"errors"
	"io"
	"io/fs"
	"mime"
	"mime/multipart"
	"net/http"
	"path"
	"strings"

	"ulpscope/internal/analysis"
	"ulpscope/internal/store"
	"ulpscope/internal/tool"
)

func (s *Server) upload(w http.ResponseWriter, r *http.Request) error {
	id, err := s.receive(w, r)
	if err == nil {
		writeJSON(w, http.StatusOK, map[string]string{"id": id})
	}
	return err
}

// uploadForm is upload for a page without JavaScript. It leads back to the page, with the file in place.
func (s *Server) uploadForm(w http.ResponseWriter, r *http.Request) error {
	query := tool.ParseQuery(r.URL.RawQuery)
	args, err := analysis.ParseLink(query.Get("link"))
	if args.Tool == nil {
		return err
	}
	param := args.Tool.Param(query.Get("param"))
	if param == nil || param.Kind.Control != tool.FileDrop {
		return tool.Invalid("param", "That parameter takes no file. Upload from the tool's own page.")
	}
	id, err := s.receive(w, r)
	if err == nil {
		http.Redirect(w, r, args.With(param.Name, id), http.StatusSeeOther)
	}
	return err
}

func (s *Server) receive(w http.ResponseWriter, r *http.Request) (string, error) {
	if r.ContentLength > store.MaxUpload {
		w.Header().Set("Connection", "close")
		return "", store.ErrUploadTooLarge
	}
	mediaType, params, _ := mime.ParseMediaType(r.Header.Get("Content-Type"))
	body := incoming{http.MaxBytesReader(w, r.Body, store.MaxUpload)}
	if mediaType != "multipart/form-data" {
		return s.Store.PutUpload(tool.ParseQuery(r.URL.RawQuery).Get("name"), body)
	}
	parts := multipart.NewReader(body, params["boundary"])
	first, err := nextFile(parts)
	if first == nil {
		return "", cmp.Or[error](err, tool.Invalid("file", "The upload holds no file. Choose one first."))
	}
	// Whether more files follow shows only after the first has been read.
	id, err := s.Store.PutUpload(first.FileName(), incoming{first})
	if err != nil {
		return "", err
	}
	second, err := nextFile(parts)
	if second == nil {
		return id, err
	}
	stored, err := s.Store.OpenUpload(id)
	if err != nil {
		return "", err
	}
	defer stored.Close()
	zipped, pipe := io.Pipe()
	written := make(chan struct{})
	go func() {
		defer close(written)
		pipe.CloseWithError(zipParts(pipe, pathOf(first), stored.Content, second, parts))
	}()
	id, err = s.Store.PutUpload("files.zip", zipped)
	zipped.Close()
	<-written
	return id, err
}

// nextFile returns nil after the last file.
func nextFile(parts *multipart.Reader) (*multipart.Part, error) {
	for {
		part, err := parts.NextPart()
		if err == io.EOF { //nolint:errorlint // a wrapped one is a body cut short
			return nil, nil
		}
		if err != nil {
			return nil, cutShort(err)
		}
		if part.FileName() != "" {
			return part, nil
		}
	}
}

// pathOf keeps the folders in a part's name, which a model's side files may be referred to by.
func pathOf(part *multipart.Part) string {
	_, params, _ := mime.ParseMediaType(part.Header.Get("Content-Disposition"))
	if name := path.Clean(strings.ReplaceAll(params["filename"], `\`, "/")); fs.ValidPath(name) && name != "." {
		return name
	}
	return store.BaseName(part.FileName())
}

func zipParts(w io.Writer, name string, content io.Reader, next *multipart.Part, rest *multipart.Reader) error {
	archive := zip.NewWriter(w)
	for seen := map[string]bool{}; ; {
		if seen[name] {
			return store.ErrSameName
		}
		if seen[name] = true; len(seen) > store.MaxZipEntries {
			return tool.TooLarge("file", "An upload may hold at most 20,000 files. Send just the model and the files that it uses.")
		}
		entry, err := archive.CreateHeader(&zip.FileHeader{Name: name, Method: zip.Store})
		if err == nil {
			_, err = io.Copy(entry, content)
		}
		if err == nil && next == nil && len(seen) > 1 {
			next, err = nextFile(rest)
		}
		if err != nil {
			return err
		}
		if next == nil {
			return archive.Close()
		}
		name, content, next = pathOf(next), incoming{next}, nil
	}
}

// incoming words the errors of a request's body, so that they are not taken for the disk's.
type incoming struct{ io.Reader }

func (in incoming) Read(p []byte) (int, error) {
	n, err := in.Reader.Read(p)
	if err != nil && err != io.EOF { //nolint:errorlint // only the bare one means a whole body
		err = cutShort(err)
	}
	return n, err
}

func cutShort(err error) error {
	if refusal, worded := errors.AsType[*tool.Error](err); worded {
		return refusal
	}
	if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
		return store.ErrUploadTooLarge
	}
	return tool.Invalid("file", "The upload was cut short or malformed, and nothing was kept. Send it again.")
}
