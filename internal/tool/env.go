package tool

import (
	"cmp"
	"errors"
	"io/fs"

	"ulpscope/internal/number"
	"ulpscope/internal/report"
)

// Env is all that a tool may use besides its Args. The zero value has no files, shows no progress and remembers nothing.
type Env struct {
	// Open finds an upload. Ids are content hashes, so tools stay pure. Tools call File.
	Open func(id string) (Files, error)
	// Progress takes the share done, from 0 to 1, every few milliseconds and from one goroutine at a time.
	// It calls build, before it returns, only when a frame is due. With a nil build only the share is shown.
	Progress func(done float64, build func() *report.Report)
	Memo     Memo
	// Site is what a link starts with where it leaves the program, as in generated code. Tools call Address.
	Site string
}

// DefaultSite is where a server answers unless it is told otherwise.
const DefaultSite = "http://127.0.0.1:8080"

// Address returns a link with its host, for text that is read away from the page.
func (env Env) Address(link string) string { return cmp.Or(env.Site, DefaultSite) + link }

// Files are an upload's files.
type Files struct {
	FS   fs.FS
	Main string // the file that was given; empty for a zip or for several files
}

// Complete fills in what is missing.
func (env Env) Complete() Env {
	if env.Open == nil {
		env.Open = func(string) (Files, error) { return Files{}, fs.ErrNotExist }
	}
	if env.Progress == nil {
		env.Progress = func(float64, func() *report.Report) {}
	}
	return env
}

// File opens the upload that a parameter names, and blames the parameter if it cannot.
func (env Env) File(a Args, param string) (Files, error) {
	files, err := env.Open(a.Text(param))
	if errors.Is(err, fs.ErrNotExist) {
		const message = "There is no upload %s here: it has expired, or is on another server. Add the file again."
		return files, Errorf(CodeNotFound, param, message, number.Quote(a.Text(param)))
	}
	if refusal, ok := errors.AsType[*Error](err); ok {
		return files, Errorf(refusal.Code, param, "%s", refusal.Message)
	}
	return files, err
}
