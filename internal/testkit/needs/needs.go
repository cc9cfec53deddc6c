// Package needs skips the tests that a machine cannot run, except in CI, where nothing may skip.
package needs

import (
	"os"
	"os/exec"
	"testing"
)

// Lacks ends a test that this machine cannot run, and says why.
func Lacks(t testing.TB, format string, args ...any) {
	t.Helper()
	if os.Getenv("CI") != "" {
		t.Fatalf("CI must run every test, but "+format, args...)
	}
	t.Skipf(format, args...)
}

// Program returns the path of a program that the test needs.
func Program(t testing.TB, name string) string {
	t.Helper()
	path, err := exec.LookPath(name)
	if err != nil {
		Lacks(t, "%s is not installed", name)
	}
	return path
}
