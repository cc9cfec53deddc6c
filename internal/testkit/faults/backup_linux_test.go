package faults

import (
	"os"
	"path/filepath"
	"syscall"
	"testing"

	"github.com/skald-journal/skald/internal/testkit/needs"
	"github.com/skald-journal/skald/internal/testkit/process"
)

// runWithMounts runs a script that may mount disks of its own, with the program as $0, in a folder that it returns.
func (s *server) runWithMounts(script string) (folder, output string) {
	if out, err := s.onSmallDisk("true").CombinedOutput(); err != nil {
		needs.Lacks(s.t, "this system lets no process mount a disk of its own: %v %s", err, out)
	}
	command := withOwnMounts(process.Command("sh", s.env, "-ec", script, skald()))
	command.Dir = s.t.TempDir()
	out, err := command.CombinedOutput()
	if err != nil {
		s.t.Fatalf("%v:\n%s", err, out)
	}
	return command.Dir, string(out)
}

func TestBackupFromAFullDisk(t *testing.T) {
	t.Parallel()
	// Without its heads, the folder has something to write when it is closed.
	folder, output := newServer(t, "SKALD_MIN_FREE=1").runWithMounts(`
		mount -t tmpfs -o size=24m none "$SKALD_DATA"
		"$0" new Old --ruleset freeform
		rm "$SKALD_DATA/heads.jsonl"
		cat /dev/zero >"$SKALD_DATA/ballast" || true
		"$0" backup campaigns.zip
		"$0" export Old -o old.jsonl`)
	wantText(t, output, "Backed up 1 campaign", "warning", "no space left")
	wantText(t, newServer(t).run(0, "restore", filepath.Join(folder, "campaigns.zip")), "restored", "Old")
}

func TestBackupOfAReadOnlyFolder(t *testing.T) {
	t.Parallel()
	scratch := t.TempDir()
	s := newServer(t, "TMPDIR="+scratch).start()
	c := s.newCampaign()
	c.play(s, "before", 20)
	// The projections are now behind, so only the journal has it all.
	_ = s.End(syscall.SIGKILL)
	folder, output := s.runWithMounts(`
		mount --bind "$SKALD_DATA" "$SKALD_DATA"
		mount -o remount,bind,ro "$SKALD_DATA"
		"$0" backup campaigns.zip
		! "$0" campaigns`)
	wantText(t, output, "Backed up 1 campaign", "cannot be written")
	if left := must(os.ReadDir(scratch)); len(left) > 0 {
		t.Fatal("the backup left", left)
	}
	restored := newServer(t)
	restored.run(0, "restore", filepath.Join(folder, "campaigns.zip"))
	c.wantWhole(restored.start())
}
