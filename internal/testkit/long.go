//go:build long

package testkit

// Long says that the sweeps behind the build tag "long" are wanted.
const Long = true
