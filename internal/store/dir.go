package store

import (
	"os"
	"path/filepath"
	"runtime"
)

// DefaultDir is Ulpscope's place in the user's data folder.
func DefaultDir() string {
	home, _ := os.UserHomeDir() // without one, the last resort serves
	return defaultDir(runtime.GOOS, home, os.Getenv)
}

func defaultDir(system, home string, variable func(string) string) string {
	const name = "ulpscope"
	var bases []string
	switch system {
	case "windows":
		// The roaming profile is copied at every sign-in, which is no place for uploads. Release 1.0.0 kept them there.
		if roaming := variable("APPDATA"); roaming != "" && isThere(filepath.Join(roaming, name)) {
			return filepath.Join(roaming, name)
		}
		bases = []string{variable("LOCALAPPDATA")}
	case "darwin":
		bases = []string{filepath.Join(home, "Library", "Application Support")}
	default:
		bases = []string{variable("XDG_DATA_HOME"), filepath.Join(home, ".local", "share")}
	}
	for _, base := range bases {
		if filepath.IsAbs(base) { // a relative one would move with the working folder
			return filepath.Join(base, name)
		}
	}
	return "ulpscope-data"
}

func isThere(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}
