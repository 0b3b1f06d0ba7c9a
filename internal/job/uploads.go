package job

import (
	"context"
	"io"
	"time"

	"ulpscope/internal/tool"
)

// Upload is an open upload.
type Upload struct {
	tool.Files
	io.Closer
	Size int64 // unpacked
}

// Opener finds an upload by its id, wherever the door keeps them. A missing one is fs.ErrNotExist.
type Opener func(id string) (Upload, error)

// smallUpload is the size up to which a job needs no share of memory, so that a short table never waits for a level.
const smallUpload = 4 << 20

func (e *execution) open(id string) (tool.Files, error) {
	e.mu.Lock()
	defer e.mu.Unlock()
	if upload, ok := e.uploads[id]; ok {
		return upload.Files, nil
	}
	upload, err := e.pool.open(id)
	if err != nil {
		return tool.Files{}, err
	}
	e.uploads[id] = upload
	// Only the first large upload reserves memory: waiting while holding a share could deadlock.
	if e.reserved == 0 && upload.Size > smallUpload {
		err = e.reserve(min(upload.Size, e.pool.limits.Reading))
	}
	return upload.Files, err
}

// reserve waits for a share of memory. Waiting is not computing, so the job's time starts anew afterwards.
func (e *execution) reserve(bytes int64) error {
	if !e.pool.reading.TryAcquire(bytes) {
		e.deadline.Stop()
		waitStart := time.Now()
		if e.pool.reading.Acquire(e.ctx, bytes) != nil {
			return context.Cause(e.ctx)
		}
		e.runner.noteWait(waitStart)
		e.deadline.Reset(e.pool.limits.MaxTime)
	}
	e.reserved = bytes
	return nil
}

func (e *execution) closeUploads() {
	e.mu.Lock()
	defer e.mu.Unlock()
	for _, upload := range e.uploads {
		upload.Close()
	}
	e.pool.reading.Release(e.reserved)
}
