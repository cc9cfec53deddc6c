package main

import (
	"io"
	"os"
	"strings"
	"testing"
)

// A lastLook is an empty reader that calls look.
type lastLook func()

func (look lastLook) Read([]byte) (int, error) {
	look()
	return 0, io.EOF
}

// What has a name when the last byte has been written is what kill -9 would leave.
func TestKilledBackupLeavesNoCopy(t *testing.T) {
	s := newShell(t)
	s.exits(0, smallGame, "play", "-")
	whole, scratch := s.ok("backup", "-o", "-"), t.TempDir()
	t.Chdir(scratch)
	t.Setenv("TMPDIR", scratch)
	for _, to := range []struct {
		path string
		save func(*console, string, io.Reader) error
	}{{"-", pipeBackup}, {"campaigns.zip", saveBackup}} {
		if err := to.save(&console{out: io.Discard, err: io.Discard}, to.path, io.MultiReader(strings.NewReader(whole), lastLook(func() {
			if left, err := os.ReadDir(scratch); len(left) > 0 || err != nil {
				t.Errorf("a backup to %s would leave %v (%v)", to.path, left, err)
			}
		}))); err != nil {
			t.Fatal(err)
		}
	}
	if string(s.read("campaigns.zip")) != whole {
		t.Fatal("the file is not the backup")
	}
}
