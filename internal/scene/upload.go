package scene

import (
	"io/fs"
	"path"
	"strings"

	"golang.org/x/text/unicode/norm"
)

// Upload is a model file, and the files that came with it. Nothing outside Files is ever opened.
type Upload struct {
	Files fs.FS
	Name  string // the model's path in Files

	folders map[string]map[string]string // folder, then folded name, to the real name
}

// Inside reports whether a path that the model mentions stays within the upload.
func (u *Upload) Inside(ref string) bool {
	ref = slashed(ref)
	return !path.IsAbs(ref) && !strings.Contains(ref, ":") && fs.ValidPath(path.Join(path.Dir(u.Name), ref))
}

// Find returns the path in Files of a file that the model mentions. Models made on Windows ignore
// letter case, and files dropped together lose their folders, so it allows for both.
func (u *Upload) Find(ref string) (string, bool) {
	ref = slashed(ref)
	home := path.Dir(u.Name)
	if u.Inside(ref) {
		if found, ok := u.anyCase(path.Join(home, ref)); ok {
			return found, true
		}
	}
	// A path from the artist's own disk may end as the upload's does: C:/art/textures/brick.png.
	const mostFolders = 3
	steps := strings.Split(ref, "/")
	for from := max(0, len(steps)-1-mostFolders); from < len(steps); from++ {
		if tail := strings.Join(steps[from:], "/"); fs.ValidPath(tail) {
			if found, ok := u.anyCase(path.Join(home, tail)); ok {
				return found, true
			}
		}
	}
	return u.anyCase(path.Base(ref))
}

// folded makes two spellings of a name equal. macOS stores é as e and an accent.
func folded(name string) string { return strings.ToLower(norm.NFC.String(name)) }

func (u *Upload) anyCase(name string) (string, bool) {
	if !fs.ValidPath(name) {
		return "", false
	}
	if u.isFile(name) {
		return name, true
	}
	found := "."
	for step := range strings.SplitSeq(name, "/") {
		entry, ok := u.folder(found)[folded(step)]
		if !ok {
			return "", false
		}
		found = path.Join(found, entry)
	}
	return found, u.isFile(found)
}

func (u *Upload) isFile(name string) bool {
	info, err := fs.Stat(u.Files, name)
	return err == nil && info.Mode().IsRegular()
}

func (u *Upload) folder(name string) map[string]string {
	if names, ok := u.folders[name]; ok {
		return names
	}
	names := map[string]string{}
	entries, _ := fs.ReadDir(u.Files, name) // an unreadable folder holds nothing to find
	for _, entry := range entries {
		names[folded(entry.Name())] = entry.Name()
	}
	if u.folders == nil {
		u.folders = map[string]map[string]string{}
	}
	u.folders[name] = names
	return names
}

func slashed(ref string) string { return strings.ReplaceAll(ref, `\`, "/") }
