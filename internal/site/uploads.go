package site

import (
	"archive/zip"
	"bytes"
	"slices"
	"sync"

	"ulpscope/internal/job"
	"ulpscope/internal/store"
	"ulpscope/internal/tool"
)

// File is a dropped file.
type File struct {
	Name    string
	Content []byte
}

// uploads opens the files that the browser keeps. It holds on to the last few, since every keystroke asks again.
type uploads struct {
	find   func(id string) (File, bool)
	mu     sync.Mutex
	recent []recentFile
}

type recentFile struct {
	id string
	File
}

var errFileElsewhere = tool.Errorf(tool.CodeNotFound, "",
	"This link needs a file that stayed in the browser of whoever made it. Ask them for the file, and drop it here.")

func (u *uploads) open(id string) (job.Upload, error) {
	const mostRecent = 2 // a tool takes at most that many
	u.mu.Lock()
	defer u.mu.Unlock()
	at := slices.IndexFunc(u.recent, func(recent recentFile) bool { return recent.id == id })
	if at < 0 {
		u.recent = slices.Delete(u.recent, min(len(u.recent), mostRecent-1), len(u.recent))
		file, found := u.find(id)
		if !found {
			return job.Upload{}, errFileElsewhere
		}
		u.recent = slices.Insert(u.recent, 0, recentFile{id, file})
		at = 0
	}
	upload, err := store.Loose(u.recent[at].Name, u.recent[at].Content)
	if err != nil {
		return job.Upload{}, err
	}
	return job.Upload{Files: upload.Files, Closer: upload, Size: upload.Size}, nil
}

// Bundle returns dropped files as the one that the browser is to keep, with the id that a server would give it.
func Bundle(files []File) (id string, bundle File, err error) {
	bundle = files[0]
	if len(files) > 1 {
		if bundle, err = zipped(files); err != nil {
			return "", bundle, err
		}
	}
	return store.UploadID(bundle.Name, bundle.Content), bundle, nil
}

func zipped(files []File) (File, error) {
	var content bytes.Buffer
	archive := zip.NewWriter(&content)
	seen := map[string]bool{}
	for _, file := range files {
		if seen[file.Name] {
			return File{}, store.ErrSameName
		}
		seen[file.Name] = true
		entry, err := archive.CreateHeader(&zip.FileHeader{Name: store.BaseName(file.Name), Method: zip.Store})
		if err == nil {
			_, err = entry.Write(file.Content)
		}
		if err != nil {
			return File{}, err
		}
	}
	err := archive.Close()
	return File{Name: "files.zip", Content: content.Bytes()}, err
}
